#include "core/statistics.h"
#include "support.h"

namespace hogback::test {
namespace {

/// The largest relative error of slope = (uplift / k)^(1/n) x min(area, cap)^(-m/n) over the inner cells.
double slope_area_error(double m, double n, double cap) {
  constexpr double kUplift = 1e-3;
  const double k = kUplift / (std::pow(0.2, n) * std::pow(900, m));
  const Terrain start = run("noise", land_from({48, 36}, 30, [](int, int) { return 0; }), {{"relief", 1.0}});
  const Terrain land = run("flow", run("stream_power", start,
                                       {{"k", k},
                                        {"m", m},
                                        {"n", n},
                                        {"uplift", kUplift},
                                        {"dt", 2e4},
                                        {"steps", 400.0},
                                        {"max_area", cap}}));
  const Field& h = land.height();
  double worst = 0;
  for (int y = 1; y < 35; ++y) {
    for (int x = 1; x < 47; ++x) {
      double slope = 0;
      for_neighbours(h, x, y, [&](int u, int v, double run) {
        slope = std::max(slope, (h(x, y) - h(u, v)) / (30 * run));
      });
      const double law =
          std::pow(kUplift / k, 1 / n) * std::pow(std::min<double>(land.layer(kFlow)(x, y), cap), -m / n);
      worst = std::max(worst, std::abs(slope / law - 1));
    }
  }
  return worst;
}

TEST(StreamPower, ReachesTheSlopeAreaLaw) {
  EXPECT_LT(slope_area_error(0.4, 0.8, 1e15), 0.01);
  EXPECT_LT(slope_area_error(0.5, 1, 1e15), 0.01);
  EXPECT_LT(slope_area_error(0.9, 2, 1e15), 0.01);
}

TEST(StreamPower, TheCapMakesLargeRiversAsSteepAsSmallOnes) {
  EXPECT_LT(slope_area_error(0.5, 1, 9000), 0.01);
}

TEST(StreamPower, AHugeStepOnlyLowersAndStaysAboveTheOutlets) {
  const Terrain land = hills({70, 50});
  for (const double n : {0.2, 0.8, 1.0, 2.0, 5.0}) {
    const Terrain worn = run("stream_power", land, {{"dt", 1e12}, {"n", n}, {"steps", 3.0}});
    EXPECT_EQ(statistics(worn.height()).voids, 0);
    EXPECT_GE(statistics(worn.height()).min, statistics(land.height()).min);
    EXPECT_EQ(total(worn.layer(kDeposit)), 0);
    EXPECT_LT(statistics(worn.height()).mean, 0.9 * statistics(land.height()).mean);
  }
}

TEST(StreamPower, EndsFiniteOnALevelPatch) {
  const Terrain land =
      with_layer(hills({40, 40}), kHeight, [](int x, int) { return std::min(x, 10) + std::max(x - 30, 0); });
  const Statistics after =
      statistics(run("stream_power", land, {{"m", 0.4}, {"n", 0.8}, {"k", 1e-3}}).height());
  EXPECT_EQ(after.voids, 0);
  EXPECT_EQ(std::pair(after.min, after.max), std::pair(0.0F, 19.0F));
}

TEST(StreamPower, NeverRaisesALakeFloor) {
  const Terrain land = land_from({5, 3}, 10, [](int x, int y) {
    return y != 1 ? 100 : std::array{0, 10, 2, 12, 100}[x];
  });
  const Terrain after = run("stream_power", land, {{"k", 1e-4}, {"steps", 1.0}});
  EXPECT_EQ(total(after.layer(kDeposit)), 0);
  EXPECT_LT(after.height()(1, 1), 10);
  EXPECT_EQ(after.height()(2, 1), 2);
}

TEST(StreamPower, UpliftIsNeitherWearNorDeposit) {
  const Terrain land = hills({30, 30});
  const Terrain after = run("stream_power", land, {{"uplift", 1e-3}, {"dt", 1000.0}, {"steps", 20.0}});
  EXPECT_NEAR(after.height()(15, 15) + after.layer(kWear)(15, 15), land.height()(15, 15) + 20, 1e-3);
  EXPECT_LT(statistics(after.layer(kDeposit)).max, 1e-3);
  EXPECT_EQ(after.height()(0, 15), land.height()(0, 15));
}

TEST(StreamPower, RiversEndAtSeaLevelAndNotOnTheSeaFloor) {
  Terrain land = land_from({40, 30}, 30, [](int x, int y) { return x < 10 ? -500 : 5 * (x - 9) + y % 3; });
  land.set_sea_level(0);
  const Field height = run("stream_power", land, {{"k", 2e-6}, {"steps", 1.0}}).height();
  EXPECT_EQ(height(9, 15), -500);
  EXPECT_GT(height(10, 15), 4.5);
}

}  // namespace
}  // namespace hogback::test
