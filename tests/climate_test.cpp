#include "core/statistics.h"
#include "filter/slope.h"
#include "support.h"

namespace hogback::test {
namespace {

/// A ridge from north to south, 2000 m high.
Terrain lone_ridge() {
  return land_from({121, 60}, 200, [](int x, int) { return 2000 * std::exp(-std::pow((x - 60) / 18.0, 2)); });
}

TEST(Climate, TheLeeIsDrierWhicheverWayTheWindBlows) {
  const Field westerly = run("climate", lone_ridge(), {{"wind", 270.0}}).layer(kRain);
  const Field easterly = run("climate", lone_ridge(), {{"wind", 90.0}}).layer(kRain);
  EXPECT_GT(westerly(40, 30), 2 * westerly(80, 30));
  EXPECT_GT(westerly(50, 30), westerly(5, 30));
  EXPECT_NEAR(easterly(80, 30), westerly(40, 30), 0.02);
  EXPECT_NEAR(statistics(westerly).mean, 1, 0.01);
}

TEST(Vegetation, FollowsRainHeightAndSlope) {
  const Terrain wet_west = run("climate", lone_ridge(), {{"wind", 270.0}});
  const auto column = [](const Terrain& land, int x) {
    return sum_cells(60, [&](std::size_t y) { return land.layer(kVegetation)(x, static_cast<int>(y)); }) / 60;
  };
  const Terrain land = run("vegetation", wet_west, {{"tree_line", 1000.0}});
  EXPECT_GT(column(land, 20), 1.4 * column(land, 100));
  EXPECT_EQ(column(land, 60), 0);
  EXPECT_GT(column(land, 42), 0.5);
  EXPECT_EQ(column(run("vegetation", wet_west, {{"max_slope", 10.0}}), 42), 0);
}

TEST(Vegetation, PlantedSlopesLoseLessSoilThanBare) {
  const Terrain bare = hills({96, 96});
  const Terrain planted = run("vegetation", bare, {{"moisture", 2.0}});
  for (const char* kind : {"droplets", "stream_power", "diffusion", "sediment", "rills"})
    EXPECT_LT(total(run(kind, planted).layer(kWear)), 0.7 * total(run(kind, bare).layer(kWear))) << kind;
}

TEST(Frost, BreaksOnlyColdBareRockAndKeepsItsVolume) {
  const Terrain cliff =
      land_from({60, 20}, 10, [](int x, int) { return 1000 + 20.0 * std::clamp(x - 30, 0, 10); });
  const Terrain broken = run("frost", cliff, {{"steps", 400.0}});
  EXPECT_GT(broken.layer(kDeposit)(30, 10), 5);
  EXPECT_NEAR(total(broken.layer(kDeposit)), total(broken.layer(kWear)),
              5e-3 * total(broken.layer(kWear)));  // floats round at 1000 m
  EXPECT_NEAR(slope_degrees(broken.height(), broken.grid())(29, 10), 33, 3);
  EXPECT_TRUE(same_bytes(run("frost", cliff, {{"line", 2000.0}}).height(), cliff.height()));
  EXPECT_TRUE(same_bytes(run("frost", with_layer(cliff, kVegetation, [](int, int) { return 1; })).height(),
                         cliff.height()));
}

TEST(Dunes, MoveDownwindKeepTheirVolumeAndSteepenInTheLee) {
  const Terrain heap = land_from({144, 144}, 10, [](int x, int y) {
    return std::max(40 * (1 - std::pow(std::hypot(x - 72, y - 72) / 20, 2)), 0.0);
  });
  const Terrain start = with_layer(heap, kLooseSand, [&](int x, int y) { return heap.height()(x, y); });
  for (const auto& [wind, east, south] :
       {std::tuple(270.0, 1, 0), std::tuple(0.0, 0, 1), std::tuple(90.0, -1, 0), std::tuple(135.0, -1, -1)}) {
    const Terrain land =
        run("dunes", start, {{"sand", 0.0}, {"wind", wind}, {"steps", 40.0}, {"spacing", 400.0}});
    const Field& sand = land.layer(kLooseSand);
    EXPECT_NEAR(total(sand) / total(heap.height()), 1, 0.01);
    const auto summit = static_cast<int>(std::max_element(sand.begin(), sand.end()) - sand.begin());
    const int x = summit % 144 - 72;
    const int y = summit / 144 - 72;
    EXPECT_GT(x * east + y * south, 4) << wind;
    EXPECT_LT(std::abs(x * south - y * east), 4) << wind;
    const auto fall = [&, east = east, south = south](int steps) {
      return sand[summit] - sand(72 + x + steps * east, 72 + y + steps * south);
    };
    EXPECT_GT(fall(6), 1.3 * fall(-6)) << wind;
  }
}

TEST(Snow, LiesHighAndLowerOnTheShadySideAndFeedsTheMaterials) {
  const Terrain ridge = land_from({60, 121}, 100, [](int, int y) { return 3000 - 45 * std::abs(y - 60); });
  const Terrain land = run("materials", run("shape", run("snow", ridge, {{"line", 2000.0}})));
  const Field& snow = land.layer("snow");
  EXPECT_EQ(std::pair(snow(30, 55), snow(30, 5)), std::pair(1.0F, 0.0F));
  const double north = sum_cells(snow.cells() / 2, [&](std::size_t i) { return snow[i]; });
  EXPECT_GT(north, 1.15 * (total(snow) - north));
}

TEST(Cover, ForestIsDarkerThanGrassAndDriftIsSand) {
  Terrain land = with_layer(land_from({90, 30}, 10, [](int, int) { return 0; }), kVegetation, [](int x, int) {
    return x < 30 ? 0.45 : x < 60 ? 1 : 0;
  });
  land = run("shape", with_layer(land, kLooseSand, [](int x, int) { return x > 75 ? 3 : 0; }));
  land = run("colour", run("materials", land), {{"variety", 0.0}});
  EXPECT_LT(land.layer("green")(45, 9), 0.6 * land.layer("green")(15, 9));
  EXPECT_EQ(std::tuple(land.layer("grass")(45, 9), land.layer("mud")(65, 9), land.layer("sand")(85, 9)),
            std::tuple(1, 1, 1));
}

}  // namespace

}  // namespace hogback::test
