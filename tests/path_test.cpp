#include <set>

#include "core/statistics.h"
#include "filter/slope.h"
#include "landform/course.h"
#include "support.h"

namespace hogback::test {
namespace {

/// A valley that falls to the south, with rough sides: 400 m across in 2 m cells.
Terrain vale() {
  const Terrain shape =
      land_from({201, 201}, 2, [](int x, int y) { return 0.5 * std::abs(x - 100) - 0.2 * y; });
  return run("noise", shape, {{"relief", 8.0}, {"octaves", 4.0}});
}

const Points kCrossing{{0, 150}, {130, 200}, {260, 180}, {400, 230}};

double water_held(const Terrain& land) {
  return total(run("fill", {land.grid(), land.height()}).layer(kDeposit));
}

TEST(Path, RunsThroughItsPointsAtItsWidth) {
  const Terrain land = run("path", vale(), {{"points", kCrossing}, {"width", 12.0}});
  for (const Point point : kCrossing)
    EXPECT_EQ(land.layer(kWash)(static_cast<int>(point.x / 2), static_cast<int>(point.y / 2)), 1);
  const Terrain straight = run("path", vale(), {{"points", Points{{0, 100}, {400, 100}}}, {"width", 12.0}});
  EXPECT_EQ(total(straight.layer(kWash)), 201 * 7);
  EXPECT_FLOAT_EQ(straight.layer(kWashDistance)(77, 150), 194);
  EXPECT_THAT(refusal([] {
                run("path", vale(), {{"points", Points{{0, 0}, {376313, 3807917}}}});
              }),
              HasSubstr("far off the map"));
}

TEST(Path, ItsChannelIsUnbrokenAndWinds) {
  const Settings settings{{"points", Points{{0, 200}, {400, 200}}},
                          {"width", 40.0},
                          {"level", -50.0},
                          {"fall", 0.0},
                          {"channel", 0.5}};
  const Field z = run("path", vale(), settings).height();
  std::set<int> rows;
  for (int x = 0; x < 201; ++x) {
    int lowest = 90;
    for (int y = 90; y <= 110; ++y) lowest = z(x, y) < z(x, lowest) ? y : lowest;
    EXPECT_FLOAT_EQ(z(x, lowest), -50.5F) << x;
    rows.insert(lowest);
  }
  EXPECT_GT(rows.size(), 5);
}

TEST(Path, WigglesWithoutKinksOrCrossings) {
  const Grid grid = make_grid({257, 257}, 256);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Points line = sine_course(grid, 2.5, 0.12, 1, seed).points;
    double nearest = 1e9;  // that two places come which are 12 m apart along the course
    for (std::size_t k = 0; k < line.size(); ++k) {
      for (std::size_t far = k + 12; far < line.size(); ++far)
        nearest = std::min(nearest, std::hypot(line[k].x - line[far].x, line[k].y - line[far].y));
    }
    EXPECT_GT(nearest, 6) << "seed " << seed;
  }
}

TEST(Path, StaysWalkableThroughErosionAndDamsNothing) {
  const Terrain start = run("breach", vale(), {{"fill", 1.0}});
  const Terrain laid = run("pad", run("path", start, {{"points", kCrossing}}),
                           {{"at", Points{{200, 320}, {80, 60}}}, {"width", 30.0}});
  EXPECT_TRUE(crosses_the_map(laid.layer(kWash)));
  EXPECT_EQ(
      sum_cells(laid.size().cells(), [&](std::size_t i) { return laid.height()[i] > start.height()[i]; }), 0);

  const auto weather = [](Terrain land) {
    for (const char* kind : {"valleys", "stream_power", "droplets", "thermal"}) land = run(kind, land);
    return land;
  };
  const Terrain worn = weather(laid);
  EXPECT_GT(walkable_share(worn, 10), 0.99);
  EXPECT_EQ(worn.height()(40, 30), worn.height()(44, 33));
  const double cells = static_cast<double>(start.size().cells());
  EXPECT_LT(water_held(laid) / cells, 0.002);  // metres over the whole map
  EXPECT_LT((water_held(worn) - water_held(weather(start))) / cells, 0.02);
}

TEST(Path, WithALevelFallsEvenly) {
  const Terrain land =
      run("path", vale(), {{"points", Points{{0, 100}, {400, 100}}}, {"level", 30.0}, {"fall", 3.0}});
  EXPECT_NEAR(land.height()(200, 50), 30, 1e-3);
  EXPECT_NEAR(land.height()(100, 50), 30 + 200 * std::tan(3 * std::numbers::pi / 180), 1e-3);
}

TEST(Restore, LeavesTheLandOutsideAFloorsMaskAlone) {
  const Terrain land = with_layer(vale(), "west", [](int x, int) { return x < 80; });
  const Terrain restored = run("restore", run("path", land, {{"points", kCrossing}, {"mask", "west"}}));
  EXPECT_EQ(restored.layer(kWash)(65, 100), 1);
  for (int y = 0; y < 201; ++y) {
    ASSERT_EQ(restored.height()(150, y), land.height()(150, y));
    ASSERT_EQ(restored.layer(kWash)(150, y), 0);
  }
}

TEST(Floors, ThatMissTheLandRaiseNothing) {
  EXPECT_TRUE(
      same_bytes(run("restore", run("pad", vale(), {{"at", Points{{-15, 200}}}})).height(), vale().height()));
  EXPECT_THAT(refusal([] {
                run("path", vale(), {{"points", Points{{-20, 0}, {-20, 400}}}});
              }),
              HasSubstr("does not touch the map"));
}

TEST(Boulders, KeepTheMarksOfEarlierOnes) {
  const Terrain first = run("boulders", vale(), {{"size", 20.0}, {"density", 0.5}});
  EXPECT_GT(total(first.layer(kBoulders)), 100);
  EXPECT_TRUE(
      same_bytes(run("boulders", first, {{"density", 0.0}}).layer(kBoulders), first.layer(kBoulders)));
}

TEST(Restore, PutsAnUnprotectedFloorBack) {
  const Terrain laid = run("path", vale(), {{"protect", 0.0}, {"width", 10.0}});
  const Terrain worn = run("droplets", laid, {{"density", 3.0}});
  const auto floor_error = [&](const Terrain& land) {
    return sum_cells(laid.size().cells(), [&](std::size_t i) {
      return laid.layer(kWash)[i] * std::abs(land.height()[i] - laid.height()[i]);
    });
  };
  EXPECT_GT(floor_error(worn), 10);
  EXPECT_EQ(floor_error(run("restore", worn)), 0);
}

}  // namespace
}  // namespace hogback::test
