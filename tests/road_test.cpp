// Roads are measured from the rasters that they leave, and from the line that they hand on.

#include <numbers>

#include "core/hash.h"
#include "landform/placed/road_profile.h"
#include "landform/placed/road_surface.h"
#include "placed_support.h"

namespace hogback::test {
namespace {

Terrain with_road(const Terrain& land, const Waypoints& points, Settings settings = {}) {
  settings["points"] = points;
  return run("road", land, settings);
}

void add_road_depths(const Terrain& before, const Terrain& after, std::vector<float>& depths) {
  for (std::size_t i = 0; i < before.size().cells(); ++i) {
    if (after.layer(kRoad)[i] == 1) depths.push_back(std::abs(after.height()[i] - before.height()[i]));
  }
}

double median_depth(std::vector<float> depths) {
  std::sort(depths.begin(), depths.end());
  return depths.at(depths.size() / 2);
}

/// The steepest step between any two neighbouring samples of which `least` or more are on the road.
double steepest_road_step(const Terrain& land, int least) {
  const Field& road = land.layer(kRoad);
  double steepest = 0;
  for (int y = 0; y < road.height(); ++y) {
    for (int x = 0; x < road.width(); ++x) {
      for_neighbours(road, x, y, [&](int u, int v, double cells) {
        if (road(x, y) + road(u, v) >= static_cast<float>(least))
          steepest =
              std::max(steepest, (land.height()(u, v) - land.height()(x, y)) / (cells * land.grid().cell_x));
      });
    }
  }
  return steepest;
}

/// A slope of 22°, 400 m a side, that rises to the north.
Terrain road_hillside(double cell) {
  const int side = static_cast<int>(400 / cell) + 1;
  return land_from({side, side}, cell, [=](int, int y) { return 0.4 * (400 - y * cell); });
}
const Waypoints kUpTheHillside{{{200, 360}}, {{200, 40}}};

TEST(Road, ClimbsAPlaneInSwitchbacksWithinItsGradeAndRadius) {
  const Terrain land = road_hillside(2);
  const auto [after, counts] = run_counted("road", land, {{"points", kUpTheHillside}, {"min_radius", 15.0}});
  EXPECT_TRUE(road_joins(after, {200, 360}, {200, 40}));
  EXPECT_LE(steepest_road_step(after, 2), 1.01 * kRoadGrade);
  EXPECT_LT(steepest_road_step(after, 0), 2) << "a cliff between two legs";
  const double shortest = 0.4 * 320 / kRoadGrade;
  EXPECT_THAT(counts.at("length_m"), AllOf(testing::Gt(shortest), testing::Lt(1.3 * shortest)));
  EXPECT_NEAR(counts.at("cut_m3") / counts.at("fill_m3"), 1, 0.25);

  const std::vector<Station>& line = after.features().at(0).line;
  int hairpins = 0;
  for (std::size_t n = 2; n < line.size(); ++n) {
    const Point in = line[n - 1].at - line[n - 2].at;
    const Point out = line[n].at - line[n - 1].at;
    const double turn = std::atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);
    ASSERT_LE(std::abs(turn), (distance({}, in) + distance({}, out)) / 2 / 15);
    ASSERT_LT(distance({}, out), 3);
    hairpins += in.x * out.x < 0 ? 1 : 0;
  }
  EXPECT_THAT(hairpins, AllOf(testing::Ge(2), testing::Le(5)));
}

TEST(Road, IsUnbrokenAndKeepsItsGradeOnCellsOfAnySize) {
  for (const double cell : {4.0, 8.0, 10.0, 20.0, 40.0})
    EXPECT_TRUE(road_joins(with_road(road_hillside(cell), kUpTheHillside), {200, 360}, {200, 40})) << cell;
}

TEST(Road, IsStraightOnAPlainAndLeavesItLevel) {
  const Terrain land = land_from({100, 100}, 5, [](int, int) { return 3; });
  const auto [after, counts] = run_counted("road", land, {{"points", Waypoints{{{20, 30}}, {{470, 200}}}}});
  EXPECT_NEAR(counts.at("length_m"), std::hypot(450, 170), 2);
  EXPECT_LT(largest_difference(after.height(), land.height()), 1e-4);
}

TEST(Road, PassesThroughItsPointsAtTheirHeights) {
  for (const int cell : {2, 20}) {
    const Terrain land =
        land_from({600 / cell, 600 / cell}, cell, [=](int x, int) { return 0.02 * x * cell; });
    const Waypoints points{{{40, 40}, 4}, {{400, 100}, 15}, {{500, 500}}, {{100, 400}, -3}};
    const Terrain after = with_road(land, points);
    for (const Waypoint& point : points) {
      const auto [x, y] = road_sample(after, point.at);
      EXPECT_EQ(after.layer(kRoad)(x, y), 1);
      EXPECT_NEAR(after.height()(x, y), point.value.value_or(land.height()(x, y)), 0.05) << cell;
    }
    EXPECT_TRUE(road_joins(after, points.front().at, points.back().at));
  }
}

TEST(Road, SaysWhatIsInItsWay) {
  const Terrain land = road_hillside(4);
  const Terrain cliff = land_from({100, 100}, 4, [](int x, int) { return x > 50 ? 150 : 0; });
  const Terrain moat = with_layer(land, kWaterDepth, [](int, int y) { return y == 50; });
  const auto says = [](const Terrain& on, const Waypoints& points) {
    return refusal([&] { with_road(on, points); });
  };
  EXPECT_THAT(
      says(cliff, {{{20, 20}}, {{100, 300}}, {{380, 200}}}),
      AllOf(HasSubstr("no way for the road from point 2 at [100, 300] to point 3"), HasSubstr("max_slope")));
  EXPECT_THAT(says(moat, kUpTheHillside), HasSubstr("no way"));
  EXPECT_THAT(says(moat, {{{20, 20}}, {{100, 200}}}), HasSubstr("point 2 at [100, 200] is in water"));
  EXPECT_THAT(says(land, {{{20, 20}}, {{900, 20}}}), HasSubstr("point 2 at [900, 20] is off the map"));
  EXPECT_THAT(says(land, {{{20, 20}, 500}, {{90, 20}}}),
              HasSubstr("point 1 at [20, 20] has a height of 500 m"));
  EXPECT_THAT(says(land, {{{20, 20}}, {{20, 20}}}), HasSubstr("same place"));
  EXPECT_THAT(says(land, {{{20, 20}}}), HasSubstr("two points"));
}

TEST(Road, GoesRoundTheSeaALakeAndAVoid) {
  const auto bay = [](int x, int y) { return std::abs(x - 60) < 12 && y < 62; };
  const Terrain plain = land_from({120, 100}, 5, [](int, int) { return 2; });
  Terrain coast = with_layer(plain, kHeight, [&](int x, int y) { return bay(x, y) ? -0.1 : 2; });
  coast.set_sea_level(0);
  for (const Terrain& land : {coast, with_layer(plain, kWaterDepth, bay), with_voids(plain, bay)}) {
    const Terrain after = with_road(land, {{{50, 200}}, {{550, 200}}});
    EXPECT_TRUE(road_joins(after, {50, 200}, {550, 200}));
    const Terrain wet =
        with_layer(after, "wet", [&](int x, int y) { return bay(x, y) ? after.layer(kRoad)(x, y) : 0; });
    EXPECT_EQ(total(wet.layer("wet")), 0);
  }
}

TEST(Road, DamsNoStream) {
  for (const double cell : {3.0, 15.0}) {
    const int side = static_cast<int>(600 / cell);
    // Valleys that fall gently to the south, with sides too steep to follow.
    const Terrain land = land_from({side, side}, cell, [=](int x, int y) {
      return 0.2 * std::abs(std::fmod(x * cell, 150) - 75) - 0.03 * y * cell;
    });
    ASSERT_EQ(largest_difference(priority_flood(land.height()), land.height()), 0);
    const Terrain after = with_road(land, {{{15, 450}}, {{570, 480}}});
    EXPECT_TRUE(road_joins(after, {15, 450}, {570, 480}));
    EXPECT_LT(largest_difference(priority_flood(after.height()), after.height()), 0.01) << cell;
  }
}

TEST(Road, FordsAPlacedRiverAtItsBed) {
  const auto bed = [](int x, int) { return std::abs(x - 50) < 3; };
  const Terrain land =
      with_layer(land_from({100, 60}, 2, [&](int x, int y) { return (bed(x, y) ? 0 : 1.5) - 0.001 * y; }),
                 kRiverBed, bed);
  const Terrain after = with_road(land, {{{10, 60}}, {{190, 60}}});
  EXPECT_TRUE(road_joins(after, {10, 60}, {190, 60}));
  for (int y = 0; y < 60; ++y) EXPECT_LT(after.height()(50, y), land.height()(50, y) + 0.02);
}

TEST(Road, LeavesATownSiteLevelAndMeetsAnEarlierRoadAtItsHeight) {
  const auto town = [](int x, int y) { return std::hypot(x - 100, y - 180) < 15; };
  const Terrain slope = road_hillside(2);
  Terrain land =
      with_layer(slope, kHeight, [&](int x, int y) { return town(x, y) ? 16 : slope.height()(x, y); });
  land = with_road(with_layer(land, kProtect, town), {{{4, 200}}, {{396, 200}}});
  const Terrain after = with_road(land, kUpTheHillside);
  EXPECT_TRUE(road_joins(after, {200, 360}, {4, 200}));
  for (std::size_t i = 0; i < land.size().cells(); ++i) {
    // Each road is level from side to side, so where two cross, one must tilt the other.
    const double tilt = land.layer(kRoad)[i] == 1 ? 6 * kRoadGrade : 0.1;
    if (land.layer(kProtect)[i] == 1) {
      ASSERT_NEAR(after.height()[i], land.height()[i], tilt) << i;
    }
  }
}

TEST(Road, NeitherReadsNorChangesLandBeyondItsReach) {
  const Terrain land = hills({90, 70});
  const auto far = [](int x, int y) {
    return std::hypot(30 * (x - std::clamp(x, 20, 70)), 30 * (y - 35)) >= 400;
  };
  const Terrain other =
      with_layer(land, kHeight, [&](int x, int y) { return far(x, y) ? 0 : land.height()(x, y); });
  const Waypoints points{{{600, 1050}}, {{2100, 1050}}};
  const Settings settings{{"reach", 400.0}, {"width", 25.0}};
  const Terrain after = with_road(land, points, settings);
  const Terrain again = with_road(other, points, settings);
  for (int y = 0; y < 70; ++y) {
    for (int x = 0; x < 90; ++x) ASSERT_EQ(after.height()(x, y), (far(x, y) ? land : again).height()(x, y));
  }
}

TEST(Road, IsLaidOnAWindowAsOnTheWhole) {
  const Feature road = with_road(road_hillside(20), kUpTheHillside).features().at(0);
  const Terrain land = road_hillside(1);
  const MapFrame frame = MapFrame::of(land.grid());
  Field height = land.height();
  Field on_road(land.size(), 0.0F);
  lay_road(road, frame, {0, 0, land.size()}, height, on_road);
  EXPECT_NEAR(total(on_road) / (6 * line_length(places_of(road.line))), 1, 0.02);
  for (const Station& station : road.line)
    ASSERT_NEAR(value_at(height, frame, station.at), station.height, 0.05);
  const Window window{37, 101, {301, 153}};
  const auto part_of = [&](const Field& field) {
    return map_points(window.size, [&](int x, int y) { return field(window.x + x, window.y + y); });
  };
  Field part = part_of(land.height());
  Field on_part(window.size, 0.0F);
  lay_road(road, frame, window, part, on_part);
  EXPECT_TRUE(same_bytes(part, part_of(height)));
  EXPECT_TRUE(same_bytes(on_part, part_of(on_road)));
}

// The conditions of Karush, Kuhn and Tucker: earth is carried past a place only where the road is at its
// grade.
TEST(Road, HasTheProfileOfLeastSquares) {
  Profile profile(300);
  for (std::size_t n = 0; n < profile.size(); ++n)
    profile[n] = {20 * std::sin(static_cast<double>(n) / 15) + 5 * unit_float(hash(1, n)),
                  0.2 + unit_float(hash(2, n)), 0.5 + unit_float(hash(3, n))};
  const std::vector<double> heights = balanced_heights(profile);
  double carried = 0;
  for (std::size_t n = 0; n < profile.size(); ++n) {
    const double rise = n > 0 ? heights[n] - heights[n - 1] : 0;
    ASSERT_LE(std::abs(rise), profile[n].rise + 1e-9);
    if (std::abs(carried) > 1e-6) {
      ASSERT_NEAR(rise, std::copysign(profile[n].rise, carried), 1e-6);
    }
    carried += profile[n].weight * (heights[n] - profile[n].ground);
  }
  EXPECT_NEAR(carried, 0, 1e-6);
}

TEST(Road, IsSoundOrRefusedOnAnyGridAndAtTheEndsOfItsRanges) {
  int built = 0;
  const auto attempt = [&](const Terrain& land, const Settings& settings) {
    const MapFrame frame = MapFrame::of(land.grid());
    try {
      const Terrain after = with_road(
          land, {{frame.at(-0.2, 0)}, {frame.at(land.size().width - 0.8, land.size().height - 1)}}, settings);
      EXPECT_GT(total(after.layer(kRoad)), 0);
      EXPECT_TRUE(std::isfinite(total(after.height())));
      ++built;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("road"));
    }
  };
  for (const Size size : {Size{1, 1}, Size{1, 9}, Size{9, 1}, Size{2, 2}, Size{200, 2}})
    attempt(hills(size), {});
  const Field rough = hills({20, 15}).height();
  for (const auto& [across, down] : {std::pair(5.0, 40.0), std::pair(1e-3, 1e-3), std::pair(1e5, 1e5)})
    attempt(Terrain(Grid{rough.size(), across, down}, rough), {});
  for (const Parameter& parameter : find_pass("road").parameters) {
    if (!parameter.numeric()) continue;
    for (const double end : {parameter.range.low, parameter.range.high})
      attempt(land_from({11, 8}, 30, [](int x, int y) { return x + 3 * std::sin(y); }),
              {{std::string(parameter.name), end}});
  }
  EXPECT_GT(built, 11) << "half of them";
}

TEST(Road, KeepsItsGradeOnRealSurveysWithLittleEarthwork) {
  if (!std::filesystem::exists(shared_data())) GTEST_SKIP() << "../shared/data is missing";
  for (const char* file : {"dems/bigtujunga.tif", "dems/frontrange.tif", "surveys/aiguestortes_20m.tif",
                           "surveys/sthelens_10m.tif", "surveys/pozo_4m.tif", "surveys/oso_2m.tif"}) {
    std::vector<std::string> notes;
    const Terrain land = read_terrain(shared_data() / file, {}, notes);
    const MapFrame frame = MapFrame::of(land.grid());
    const double side =
        std::min(3000 / land.grid().cell_x, 0.5 * std::min(land.size().width, land.size().height));
    std::vector<float> depths;
    for (std::uint64_t trial = 0; trial < 3; ++trial) {
      const auto random = [&](std::uint64_t n) {
        return std::round(side * unit_float(hash(hash(trial, file), n)));
      };
      const Point from = frame.at(std::round(side / 2) + random(0), std::round(side / 2) + random(1));
      const Point to = frame.at(std::round(side / 2) + random(2), std::round(side / 2) + random(3));
      const Terrain after = with_road(land, {{from}, {to}});
      EXPECT_TRUE(road_joins(after, from, to)) << file << trial;
      add_road_depths(land, after, depths);
    }
    EXPECT_LT(median_depth(depths), 2) << file;
  }
}

}  // namespace
}  // namespace hogback::test
