// What `erode` and `refine` do follows from the heights, and one hollow, lake or bad sample acts only near
// itself.

#include "core/statistics.h"
#include "filter/resample.h"
#include "gis/geotiff.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "support.h"

namespace hogback::test {
namespace {

constexpr int kLandSide = 128;

/// Land with a network of valleys, 30 m cells and 60 m of relief.
Terrain gentle_valleys() {
  static const Terrain land = [] {
    const Terrain worn = run_built_in("erode", {"terrain.size=" + std::to_string(kLandSide)}).land;
    const Statistics range = statistics(worn.height());
    return land_from(worn.size(), 30, [&](int x, int y) {
      return 500 + 60 * (worn.height()(x, y) - range.min) / (range.max - range.min);
    });
  }();
  return land;
}

double from_middle(double x, double y) { return std::hypot(x - kLandSide / 2.0, y - kLandSide / 2.0); }

/// The land less `depth`, which is a function of the cells from its middle.
Terrain dug(const Terrain& land, const std::function<double(double)>& depth) {
  return with_layer(land, kHeight,
                    [&](int x, int y) { return land.height()(x, y) - depth(from_middle(x, y)); });
}

Terrain with_quarry(const Terrain& land) {
  return dug(land, [](double cells) { return 250 * std::clamp(2 - cells / 6, 0.0, 1.0); });
}

Terrain with_bad_sample(const Terrain& land, double depth) {
  return dug(land, [=](double cells) { return cells == 0 ? depth : 0; });
}

/// The most by which `after` lies under `before`, more than 30 of the original cells from the middle.
double deepest_far_cut(const Field& before, const Field& after) {
  const double scale = static_cast<double>(kLandSide) / before.width();
  return statistics(map_points(before.size(),
                               [&](int x, int y) {
                                 return from_middle(x * scale, y * scale) > 30 ? before(x, y) - after(x, y)
                                                                               : 0;
                               }))
      .max;
}

double youth_of(const Terrain& land) {
  return run_counted("valleys", land, {{"robust", true}, {"coarsest", 4096.0}}).counts["youth"];
}

Terrain drawn_hill(int side) {
  return land_from({side, side}, 30, [=](int x, int y) {
    return 600 * std::exp(-12 * (std::pow(x - 0.4 * side, 2) + std::pow(y - 0.5 * side, 2)) / (side * side));
  });
}

class LocalEffects : public InFolder {
 protected:
  /// Runs a built-in recipe on the land as for a survey, and leaves its notes in `notes`.
  Field through(const std::string& name, const Terrain& land, const std::vector<std::string>& settings = {}) {
    write_geotiff(disk_file(path("in.tif")), land.grid(), land.height(), "m");
    Recipe recipe = load_recipe(name);
    bind_inputs(recipe, {path("in.tif").string()});
    for (const std::string& setting : settings) apply_setting(recipe, setting);
    notes.clear();
    return run_from_disk(recipe, {.note = [&](const std::string& note) { notes += note; }}).terrain.height();
  }

  std::string notes;
};

TEST(Youth, NoiseAndSketchesAreYoungAndWornLandIsOld) {
  for (const int side : {48, 200}) {
    EXPECT_EQ(youth_of(drawn_hill(side)), 1) << side;
    EXPECT_EQ(youth_of(hills({side, side})), 1) << side;
  }
  const Terrain worn = gentle_valleys();
  EXPECT_EQ(youth_of(worn), 0);
  EXPECT_EQ(youth_of(with_quarry(worn)), 0);
  EXPECT_EQ(youth_of(with_bad_sample(worn, 10000)), 0);
  EXPECT_EQ(youth_of(with_bad_sample(worn, -10000)), 0);
}

TEST(Youth, NoiseOnADomeIsYoungOnEverySeed) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    EXPECT_EQ(youth_of(run_built_in("erode", {"terrain.size=128"}, "hills", seed).land), 1) << seed;
    const Terrain plain = land_from({96, 96}, 30, [](int, int) { return 0; });
    for (const double octaves : {4.0, 8.0})
      EXPECT_GT(youth_of(run("noise", plain, {{"dome", 0.5}, {"octaves", octaves}}, seed)), 0.5)
          << seed << " " << octaves;
  }
}

TEST(Youth, DoesNotDependOnTheCoordinateSystem) {
  // Ever more noise takes worn land from old to young. Bisection closes in on the values between.
  const Terrain worn = gentle_valleys();
  const Terrain noise = hills(worn.size());
  int between = 0;
  Range shares{0, 1};
  for (int round = 0; round < 10; ++round) {
    const double share = (shares.low + shares.high) / 2;
    const Terrain bare = with_layer(
        worn, kHeight, [&](int x, int y) { return worn.height()(x, y) + share * noise.height()(x, y); });
    Grid placed = bare.grid();
    placed.georeference.emplace().crs = "EPSG:32617";
    const double youth = youth_of(bare);
    EXPECT_EQ(youth_of({placed, bare.height()}), youth) << share;
    between += youth > 0 && youth < 1 ? 1 : 0;
    (youth < 0.5 ? shares.low : shares.high) = share;
  }
  EXPECT_GT(between, 0);
}

TEST_F(LocalEffects, ErodeKeepsASmallSurvey) {
  if (!std::filesystem::exists(shared_data())) GTEST_SKIP() << "../shared/data is missing";
  for (const char* name : {"asc/DEM-kootenai_37x50_1x1.asc", "tiff/srtm_i16_strips.tif"}) {
    std::vector<std::string> ignored;
    const Terrain survey = read_terrain(shared_data() / "formats" / name, {}, ignored);
    EXPECT_LT(rms_difference(through("erode", survey), survey.height()), 0.03 * relief(survey)) << name;
  }
}

TEST_F(LocalEffects, ErodeCutsNoGorgeFromAQuarryOrABadSample) {
  const Terrain land = gentle_valleys();
  const Field plain = through("erode", land);
  EXPECT_LT(deepest_far_cut(plain, through("erode", with_quarry(land))), 3);
  EXPECT_LT(deepest_far_cut(plain, through("erode", with_bad_sample(land, 10000))), 3);
}

TEST_F(LocalEffects, ErodeSaysWhenItLaysOutNewValleysAndHowToStopIt) {
  const Terrain hill = drawn_hill(64);
  const double changed = rms_difference(through("erode", hill), hill.height());
  EXPECT_THAT(notes, AllOf(HasSubstr("new valleys"), HasSubstr("in.tif"), HasSubstr("valleys.youth=0")));
  EXPECT_LT(rms_difference(through("erode", hill, {"valleys.youth=0"}), hill.height()), changed / 2);
  EXPECT_EQ(notes, "");
  through("erode", gentle_valleys());
  EXPECT_EQ(notes, "");
}

TEST_F(LocalEffects, RefineCutsNoSlotFromABadSample) {
  const Terrain land = gentle_valleys();
  const Field plain = through("refine", land);
  for (const double depth : {100.0, 10000.0, -1000.0})
    EXPECT_LT(deepest_far_cut(plain, through("refine", with_bad_sample(land, depth))), 3) << depth;
}

TEST_F(LocalEffects, RefineKeepsALakeLevelAmongRealMountains) {
  if (!std::filesystem::exists(shared_data())) GTEST_SKIP() << "../shared/data is missing";
  std::vector<std::string> ignored;
  const Terrain survey =
      crop(read_terrain(shared_data() / "dems/bigtujunga.tif", {}, ignored), {400, 200, {256, 256}});
  const Field& old = survey.height();
  const float level = quantile(old, 0.3);
  const Field fine = through(
      "refine", with_layer(survey, kHeight, [&](int x, int y) { return std::max(old(x, y), level); }));
  int open_water = 0;
  for (int y = 0; y < fine.height(); ++y) {
    for (int x = 0; x < fine.width(); ++x) {
      bool open = old(x / 4, y / 4) < level;
      for_neighbours(old, x / 4, y / 4, [&](int u, int v, double) { open = open && old(u, v) < level; });
      open_water += open ? 1 : 0;
      ASSERT_TRUE(!open || std::abs(fine(x, y) - level) < 0.01F) << x << ", " << y;
    }
  }
  EXPECT_GT(open_water, 100000);
}

TEST_F(LocalEffects, RefineKeepsAQuarry) {
  const Terrain land = with_quarry(gentle_valleys());
  EXPECT_NEAR(through("refine", land)(2 * kLandSide, 2 * kLandSide),
              land.height()(kLandSide / 2, kLandSide / 2), 25);
}

TEST_F(LocalEffects, RefineKeepsLakesLevelEvenInRoundedHeights) {
  const Terrain gentle = gentle_valleys();
  for (const bool rounded : {false, true}) {
    const float level = std::round(10 * quantile(gentle.height(), 0.3));
    const Terrain land = with_layer(gentle, kHeight, [&](int x, int y) {
      const float height = std::max(10 * gentle.height()(x, y), level);
      return rounded ? std::round(height) : height;
    });
    const Field fine = through("refine", land);
    int open_water = 0;
    int off_level = 0;
    for (int y = 0; y < fine.height(); ++y) {
      for (int x = 0; x < fine.width(); ++x) {
        bool open = true;
        for (int n = 0; n < 49; ++n) {
          const int u = x / 4 + n % 7 - 3;
          const int v = y / 4 + n / 7 - 3;
          open = open && land.height().contains(u, v) && land.height()(u, v) == level;
        }
        open_water += open ? 1 : 0;
        off_level += open && fine(x, y) != level ? 1 : 0;
      }
    }
    EXPECT_GT(open_water, 5000);
    EXPECT_EQ(off_level, 0) << rounded;
  }
}

}  // namespace
}  // namespace hogback::test
