// Features that meet adapt to those before them, or say what they have done to them.

#include "core/statistics.h"
#include "placed_support.h"

namespace hogback::test {
namespace {

using testing::Contains;

/// A gentle slope down to the south, on which passes are run in turn. Each has its kind for its id.
class InTurn : public testing::Test {
 protected:
  /// Returns the pass's notes.
  std::vector<std::string> add(const std::string& kind, const Settings& settings) {
    PassContext context{.seed = 1};
    context.id = kind;
    land = apply_pass(find_pass(kind), land, settings, context);
    return context.notes;
  }

  std::vector<std::string> add_peak(Point at, double height) {
    return add("peak", {{"at", Points{at}}, {"height", height}, {"radius", 900.0}});
  }

  static Points square(Point middle, double half) {
    return {{middle.x - half, middle.y - half},
            {middle.x + half, middle.y - half},
            {middle.x + half, middle.y + half},
            {middle.x - half, middle.y + half}};
  }

  Terrain land =
      land_from({128, 128}, 30, [](int x, int y) { return 300 - 1.2 * y + 3 * std::sin(x / 9.0); });
};

TEST_F(InTurn, ALowerPeakOrASpurLeavesASummitAlone) {
  add_peak({1500, 1800}, 900);
  add_peak({2310, 1800}, 600);
  add("ridge", {{"points", Waypoints{{{1110, 1800}, 600}, {{300, 2400}, 400}}}});
  expect_summit(land, {1500, 1800}, 900, 9000);
  EXPECT_NEAR(height_at(land, {2310, 1800}), 600, 6);
}

TEST_F(InTurn, APeakOnARoadLeavesNoWallAndSaysThatItIsLower) {
  add("road", {{"points", Waypoints{{{300, 1800}}, {{3500, 1800}}}}});
  EXPECT_THAT(add_peak({1800, 1500}, 900), Contains(HasSubstr("not met")));
  EXPECT_LT(steepest_step(land), 1.2);
  EXPECT_TRUE(road_joins(land, {300, 1800}, {3500, 1800}));
}

TEST_F(InTurn, ALakeFloodsACratersFloor) {
  add("crater", {{"at", Points{{1800, 1800}}}, {"radius", 700.0}});
  const double level = height_at(land, {1800, 1800}) + 40.0;
  add("lake", {{"outline", square({1800, 1800}, 380)}, {"level", level}});
  expect_lake_holds(land, level);
  EXPECT_NEAR(value_near(land, kWaterDepth, {1800, 1800}), 40, 0.01);
}

TEST_F(InTurn, ALakeLeavesAPlateauAsAnIsland) {
  add("plateau", {{"outline", square({1800, 1800}, 150)}, {"level", 260.0}, {"ragged", 0.0}});
  EXPECT_THAT(add("lake", {{"outline", square({1800, 1800}, 800)}, {"level", 220.0}}),
              Contains(HasSubstr("gives way")));
  EXPECT_GT(expect_lake_holds(land, 220), 1500);
  EXPECT_EQ(height_at(land, {1800, 1800}), 260);
  EXPECT_LT(steepest_step(land), 1.2);
}

TEST_F(InTurn, LakesAtDifferentLevelsNeverTouch) {
  add("lake", {{"outline", square({1500, 1800}, 500)}, {"level", 200.0}});
  add("lake", {{"outline", square({2200, 1800}, 500)}, {"level", 240.0}});
  const Field brim = priority_flood(land.height());
  const Field& depth = land.layer(kWaterDepth);
  EXPECT_GT(value_near(land, kWaterDepth, {2400, 1800}), 0);
  for (std::size_t i = 0; i < depth.cells(); ++i) ASSERT_GT(brim[i], land.height()[i] + depth[i] - 0.01) << i;
}

TEST_F(InTurn, ATributaryEndsAtTheRiverThatItMeets) {
  add("river", {{"points", Waypoints{{{1800, 0}}, {{1800, 2100}}, {{1800, 3810}}}}});
  const Feature main = land.features().back();
  const auto notes = add("river", {{"points", Waypoints{{{500, 300}}, {{1800, 2100}}, {{3000, 3500}}}}});
  EXPECT_THAT(notes, Contains(HasSubstr("joins an earlier river")));
  expect_river_falls(land, main);
  EXPECT_LT(distance(land.features().back().line.back().at, {1800, 2100}), 500);
}

TEST_F(InTurn, GroundDigsNoPitBesideAFeatureInBeddedRock) {
  const Waypoints line{{{700, 100}}, {{720, 500}}};
  const std::map<std::string, Settings> features{{"river", {{"points", line}}},
                                                 {"road", {{"points", line}, {"max_slope", 25.0}}},
                                                 {"lake", {{"outline", square({900, 900}, 200)}}},
                                                 {"plateau", {{"outline", square({900, 900}, 200)}}}};
  for (const auto& [kind, settings] : features) {
    for (const std::uint64_t seed : {1, 2, 3}) {
      land = land_from({200, 200}, 7, [](int, int) { return 0; });
      land = run("strata", run("noise", land, {{"wavelength", 900.0}, {"relief", 200.0}}, seed), {}, seed);
      add(kind, settings);
      const float lowest = statistics(land.height()).min;
      add("ground", {});
      // Gullies and beds are only a cell or two deep.
      EXPECT_GT(statistics(land.height()).min, lowest - 14) << kind << " " << seed;
    }
  }
}

TEST_F(InTurn, ARiverThroughALakeDoesNotDrainIt) {
  add("lake", {{"outline", square({1800, 1800}, 400)}, {"level", 210.0}});
  add("river", {{"points", Waypoints{{{1800, 0}}, {{1800, 1800}}, {{1800, 3810}, 0}}}});
  expect_lake_holds(land, 210);
}

TEST_F(InTurn, APassThatMovesAFeatureNamesIt) {
  add_peak({900, 900}, 700);
  add("plateau", {{"outline", square({2800, 1500}, 300)}});
  add("road", {{"points", Waypoints{{{300, 3000}}, {{3500, 3000}}}}});
  const auto stroke = [&](Point at) {
    return add("brush", {{"strokes", Polylines{{{at}}}}, {"radius", 400.0}, {"amount", 30.0}});
  };
  EXPECT_THAT(stroke({3300, 300}), testing::IsEmpty());
  EXPECT_THAT(stroke({900, 900}), testing::ElementsAre(HasSubstr("under 'peak'")));
  EXPECT_THAT(stroke({2800, 1500}), testing::ElementsAre(HasSubstr("under 'plateau'")));
  EXPECT_THAT(stroke({500, 3000}), testing::ElementsAre(HasSubstr("under 'road'")));
}

TEST_F(InTurn, SlipsOfUnitAndOfDatumAreNoted) {
  EXPECT_THAT(add_peak({1800, 1800}, 100), Contains(HasSubstr("count from sea level")));
  EXPECT_THAT(add("peak", {{"at", Points{{3, 3}}}, {"height", 900.0}, {"radius", 1.2}}),
              Contains(HasSubstr("in metres")));
  EXPECT_THAT(add("river", {{"points", Waypoints{{{0.1, 0.1}}, {{0.5, 0.9}}}}}),
              Contains(HasSubstr("in metres")));
}

TEST(Stamp, OnAPlainIsLiftedUntilItsValleysDrain) {
  const Inputs inputs{{"range", drained_hills(1)}};
  PassContext context{.seed = 1, .inputs = &inputs};
  const Terrain plain = land_from({128, 128}, 30, [](int, int) { return 50; });
  const Terrain after = apply_pass(
      find_pass("stamp"), plain,
      {{"file", "range"}, {"at", Points{{1920, 1920}}}, {"width", 2400.0}, {"relief", 300.0}}, context);
  EXPECT_GT(quantile(crop(after, {44, 44, {40, 40}}).height(), 0.05), 55);
}

}  // namespace
}  // namespace hogback::test
