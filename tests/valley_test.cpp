// The recipe `valley`, at its full size.

#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "mesh/mesh.h"
#include "support.h"

namespace hogback::test {
namespace {

Terrain valley(const std::vector<std::string>& settings = {}, std::uint64_t seed = 1) {
  return run_built_in("valley", settings, "", seed).land;
}

Terrain valley_without(const std::vector<std::string>& ids) {
  std::vector<std::string> settings;
  settings.reserve(ids.size());
  for (const std::string& id : ids) settings.push_back(id + ".enabled=false");
  return valley(settings);
}

struct Overhangs {
  double share = 0;
  double gentlest = 90;  ///< the least slope, before the fold, of a triangle that faces down
  int inside_out = 0;
};

Overhangs overhangs(const Terrain& land) {
  const Mesh folded = land_mesh(land);
  const Mesh plain = land_mesh({land.grid(), land.height()});
  Overhangs found;
  for (const Triangle& t : folded.triangles) {
    const auto facing = [&](const Mesh& mesh) {
      return unit(
          cross(mesh.positions[t[1]] - mesh.positions[t[0]], mesh.positions[t[2]] - mesh.positions[t[0]]));
    };
    found.inside_out += dot(facing(folded), facing(plain)) < 0 ? 1 : 0;
    if (facing(folded).y >= 0) continue;
    found.share += 1.0 / static_cast<double>(folded.triangles.size());
    found.gentlest = std::min(found.gentlest, std::acos(facing(plain).y) * 180 / std::numbers::pi);
  }
  return found;
}

/// The size of the features that are under a metre or so across.
double fine_detail(const Terrain& land) {
  return rms_difference(land.height(), blur(land.height(), 0.25 / land.grid().cell_x, EdgeMode::slope));
}

double share_where(const Field& field, const std::function<bool(float)>& test) {
  return static_cast<double>(std::count_if(field.begin(), field.end(), test)) /
         static_cast<double>(field.cells());
}

class SlowValleySeed : public testing::TestWithParam<int> {};

TEST_P(SlowValleySeed, IsWalkableAndOverhangsOnlyOnCliffs) {
  const Terrain land = valley({}, GetParam());
  EXPECT_EQ(land.size(), (Size{1024, 1024}));
  EXPECT_TRUE(crosses_the_map(land.layer(kWash)));
  EXPECT_GT(walkable_share(land, 15), 0.99);
  std::vector<double> widths;
  widths.reserve(1024);
  for (int x = 0; x < 1024; ++x)
    widths.push_back(
        sum_cells(1024, [&](std::size_t y) { return land.layer(kWash)(x, static_cast<int>(y)); }));
  EXPECT_GT(*std::max_element(widths.begin(), widths.end()),
            2 * *std::min_element(widths.begin(), widths.end()));
  const Overhangs found = overhangs(land);
  EXPECT_GT(found.share, 0.002);
  EXPECT_GT(found.gentlest, 44.99);
  EXPECT_EQ(found.inside_out, 0);
  EXPECT_LT(statistics(run("fill", {land.grid(), land.height()}).layer(kDeposit)).mean, 0.02);  // no craters
}

INSTANTIATE_TEST_SUITE_P(Slow, SlowValleySeed, testing::Range(1, 6));

TEST(SlowValley, IsTheSameAtALargerSizeWithFinerDetail) {
  const Terrain usual = valley();
  const Terrain large = valley({"terrain.size=1536"});
  ASSERT_EQ(large.size(), (Size{1536, 1536}));
  EXPECT_LT(rms_difference(resample(large, usual.size()).height(), usual.height()), 0.01 * relief(usual));
  EXPECT_GT(fine_detail(large),
            1.1 * fine_detail(resample(Terrain(usual.grid(), usual.height()), large.size())));
}

// docs/valley.md says what switching off each step does.
TEST(SlowValley, EachStepDoesWhatTheDocsSay) {
  const Terrain whole = valley();
  const auto steep = [](const Terrain& land, float degrees) {
    return share_where(slope_degrees(land.height(), land.grid()),
                       [&](float slope) { return slope > degrees; });
  };
  const auto hollows = [](const Terrain& land) {
    return sum_cells(
               land.size().cells(),
               [&](std::size_t i) { return land.layer("grass")[i] * std::abs(land.layer(kConcavity)[i]); }) /
           total(land.layer("grass"));
  };
  EXPECT_LT(relief(valley_without({"base", "massifs"})), 0.2 * relief(whole));
  EXPECT_LT(steep(valley_without({"cliffs"}), 72), 0.5 * steep(whole, 72));
  EXPECT_LT(hollows(valley_without({"gullies", "branches", "slump", "ravines"})), 0.9 * hollows(whole));
  const Terrain unrestored = valley_without({"restore", "restore_again"});
  const auto floor_error = [](const Terrain& land) {
    return sum_cells(land.size().cells(), [&](std::size_t i) {
      return land.layer(kWash)[i] * std::abs(land.height()[i] - land.layer(kWashHeight)[i]);
    });
  };
  EXPECT_GT(floor_error(unrestored), 0.02 * total(whole.layer(kWash)));
  EXPECT_EQ(floor_error(whole), 0);
  const Terrain dry = valley_without({"droplets"});
  EXPECT_GT(sum_cells(whole.size().cells(),
                      [&](std::size_t i) {
                        return whole.layer("rock")[i] * (dry.height()[i] - whole.height()[i]);
                      }),
            0.2 * total(whole.layer("rock")));
  EXPECT_LT(total(valley_without({"thermal"}).layer("scree")), 0.7 * total(whole.layer("scree")));
  EXPECT_EQ(valley_without({"upsample"}).size(), (Size{512, 512}));
  EXPECT_LT(fine_detail(valley_without({"rills", "runnels", "ground", "cracks", "boulders"})),
            0.8 * fine_detail(whole));
  const Terrain unfolded = valley_without({"fold"});
  EXPECT_EQ(overhangs(unfolded).share, 0);
  EXPECT_TRUE(same_bytes(unfolded.height(), whole.height()));
  const Terrain bare = valley_without({"colour"});
  EXPECT_EQ(bare.find("red"), nullptr);
  EXPECT_TRUE(same_bytes(bare.height(), whole.height()));
}

}  // namespace
}  // namespace hogback::test
