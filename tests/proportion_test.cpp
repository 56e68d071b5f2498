// Passes keep their effects and their costs in proportion, and say when they cannot.

#include "core/statistics.h"
#include "export/ownership.h"
#include "landform/floor.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/surprises.h"
#include "run/time_left.h"
#include "support.h"

namespace hogback::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Noted {
  Terrain land;
  std::vector<std::string> notes;
};

Noted run_noted(std::string_view kind, const Terrain& land, const Settings& settings) {
  PassContext context{.seed = 1};
  Terrain result = apply_pass(find_pass(kind), land, settings, context);
  return {std::move(result), std::move(context.notes)};
}

/// The most by which a step between neighbours is higher than it was before.
double tallest_new_step(const Field& before, const Field& after) {
  double tallest = 0;
  for (int y = 0; y < after.height(); ++y) {
    for (int x = 0; x < after.width(); ++x) {
      for_neighbours(after, x, y, [&](int u, int v, double cells) {
        tallest = std::max(
            tallest, (std::abs(after(u, v) - after(x, y)) - std::abs(before(u, v) - before(x, y))) / cells);
      });
    }
  }
  return tallest;
}

TEST(Banks, OfAWindingPathMeetWithoutAWall) {
  // Banks of 10° rise 1.8 m in a cell. The ramp makes the path climb, so its bends lie at different heights.
  const Terrain ramp =
      land_from({300, 300}, 10, [](int x, int y) { return 1.1 * x + 6 * std::abs(y - 150); });
  const Settings cutting{{"bank_angle", 10.0}, {"max_slope", 4.0}};
  EXPECT_LT(tallest_new_step(ramp.height(), run("path", ramp, cutting).height()), 4);
  const Terrain plain = land_from({300, 300}, 10, [](int, int) { return 0; });
  const Settings embankment{{"bank_angle", 10.0}, {"level", 200.0}, {"fall", 4.0}};
  EXPECT_LT(tallest_new_step(plain.height(), run("path", plain, embankment).height()), 4);
}

TEST(Pads, LaidTogetherGiveWhatWholeFloorsGiveInTurn) {
  const Terrain land = hills({150, 110});
  Points middles;
  for (int n = 0; n < 40; ++n) middles.push_back({n * 977 % 4400 + 0.5, n * 631 % 3200 + 0.5});
  const float margin = floor_margin(land.grid());
  for (const bool fill : {false, true}) {
    Terrain expected = land;
    for (const Point middle : middles) {
      Field outside = map_points(land.size(), [&](int x, int y) {
        return static_cast<float>(distance(middle, {30.0 * x, 30.0 * y}) - 50);
      });
      const float lowest = statistics(map_cells(land.size(), [&](std::size_t i) {
                             return outside[i] <= margin ? expected.height()[i] : kVoid;
                           })).min;
      lay_floor(expected, {std::move(outside), Field(land.size(), fill ? 400 : lowest)}, {25, fill, 1});
    }
    Settings settings{{"at", middles}, {"width", 100.0}, {"bank_angle", 25.0}};
    if (fill) settings["level"] = 400.0;
    const Terrain laid = run("pad", land, settings);
    for (const std::string_view name : {kHeight, kWash, kWashDistance, kWashHeight, kProtect})
      EXPECT_LT(largest_difference(laid.layer(name), expected.layer(name)), 1e-3) << name;
  }
}

TEST(Pads, ThatReachFarAreNamed) {
  const Terrain land = land_from({128, 128}, 30, [](int x, int) { return 6 * x; });
  Settings settings{{"at", Points{{600, 900}}}, {"width", 100.0}};
  EXPECT_THAT(run_noted("pad", land, settings).notes, IsEmpty());
  settings["bank_angle"] = 6.0;
  EXPECT_THAT(run_noted("pad", land, settings).notes,
              ElementsAre(AllOf(HasSubstr("[600, 900]"), HasSubstr("bank_angle"))));
}

TEST(Sculpting, MovesLandByNoMoreThanItsRelief) {
  const Terrain land = hills({96, 96});
  for (const auto& [kind, key] : {std::pair("cliffs", "spacing"), std::pair("cracks", "size")}) {
    Settings settings{{key, 1e5}};
    if (std::string_view(kind) == "cracks") settings["angle"] = 10.0;
    const Noted huge = run_noted(kind, land, settings);
    EXPECT_THAT(largest_difference(huge.land.height(), land.height()),
                AllOf(testing::Gt(1), testing::Le(relief(land))))
        << kind;
    EXPECT_THAT(huge.notes, ElementsAre(HasSubstr(key)));
    settings[key] = 200.0;
    EXPECT_THAT(run_noted(kind, land, settings).notes, IsEmpty());
  }
}

TEST(Deltas, LeaveMostOfAShallowSeaOpen) {
  const Terrain coast = land_from(
      {128, 128}, 100, [](int x, int y) { return x < 80 ? 5.0 * (80 - x) + 9 * std::abs(y % 32 - 16) : -3; });
  Grid grid = coast.grid();
  grid.sea_level = 0;
  const Noted after = run_noted(
      "deltas", with_layer({grid, coast.height()}, kWear, [](int x, int) { return x < 80 ? 200 : 0; }), {});
  const double new_land = sum_cells(
      grid.size.cells(), [&](std::size_t i) { return coast.height()[i] < 0 && after.land.height()[i] > 0; });
  EXPECT_THAT(new_land / (48 * 128), AllOf(testing::Gt(0.01), testing::Lt(0.25)));
  EXPECT_THAT(after.notes, ElementsAre(HasSubstr("kept")));
}

TEST(TimeLeft, FollowsFromThePaceSoFar) {
  EXPECT_EQ(TimeLeft::estimate(10, 0.25), "about 30 seconds left");
  EXPECT_EQ(TimeLeft::estimate(60, 0.1), "about 9 minutes left");
  EXPECT_EQ(TimeLeft::estimate(18, 0.001), "about 5 hours left");
  EXPECT_EQ(TimeLeft::estimate(1, 0.001), std::nullopt);
  EXPECT_EQ(TimeLeft::estimate(60, 0), std::nullopt);
  EXPECT_EQ(TimeLeft::estimate(60, 1), std::nullopt);
}

TEST(TimeLeft, ReachesALogSoonAndThenSeldom) {
  TimeLeft left;
  std::vector<int> told;
  for (int second = 0; second < 1600; ++second) {
    if (left.for_log(second, second / 1e4)) told.push_back(second);
  }
  EXPECT_THAT(told, ElementsAre(5, 20, 80, 320, 920, 1520));
}

class TwoRuns : public InFolder {};

TEST_F(TwoRuns, AFileThatTheOtherHasJustWrittenIsNotCalledAStrangers) {
  // The folder was still empty when this run read its list.
  const FileNames owned = owned_files(path("o"), "report.json");
  ASSERT_EQ(shell("hogback run rain --size 32 -o o").status, 0);
  EXPECT_THAT(refusal([&] { check_replaceable(path("o"), {"preview.png"}, owned, {}, "report.json"); }),
              HasSubstr("another run"));
  write("o/mine.png", "");
  EXPECT_THAT(refusal([&] { check_replaceable(path("o"), {"mine.png"}, owned, {}, "report.json"); }),
              HasSubstr("no run in that folder wrote"));
}

}  // namespace
}  // namespace hogback::test
