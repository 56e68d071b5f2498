#include "core/statistics.h"
#include "filter/slope.h"
#include "support.h"

namespace hogback::test {
namespace {

double steepest_step_degrees(const Terrain& land) {
  const Field& h = land.height();
  double steepest = 0;
  for (int y = 0; y < h.height(); ++y) {
    for (int x = 0; x < h.width(); ++x) {
      for_neighbours(h, x, y, [&](int u, int v, double) {
        steepest = std::max(steepest, (h(x, y) - h(u, v)) / std::hypot((u - x) * land.grid().cell_x,
                                                                       (v - y) * land.grid().cell_y));
      });
    }
  }
  return std::atan(steepest) * 180 / std::numbers::pi;
}

Terrain tower() {
  return land_from({61, 61}, 2, [](int x, int y) { return std::hypot(x - 30, y - 30) < 5 ? 150 : 0; });
}

TEST(Thermal, KeepsItsVolumeAndEndsAtItsAngle) {
  const Terrain rough = hills({50, 40});
  for (const Terrain& land : {tower(), Terrain({rough.size(), 8, 12}, rough.height())}) {
    for (const double angle : {25.0, 40.0}) {
      const Terrain after = run("thermal", land, {{"angle", angle}, {"steps", 4000.0}});
      EXPECT_NEAR(total(after.height()) / total(land.height()), 1, 1e-4);
      EXPECT_NEAR(steepest_step_degrees(after), angle, 1);
      EXPECT_NEAR(statistics(slope_degrees(after.height(), after.grid())).max, angle, 1);
    }
  }
}

TEST(Thermal, HeapsAreRound) {
  const Field heap = run("thermal", tower(), {{"steps", 4000.0}}).height();
  ASSERT_GT(heap(43, 30), 3);
  EXPECT_NEAR(heap(42, 35), heap(43, 30), 0.4);  // both are 13 cells from the middle
}

TEST(Thermal, LeavesGentleLandAloneAndTakesItsAngleFromALayer) {
  const Terrain land = with_layer(hills({50, 40}), "talus", [](int x, int) { return x < 25 ? 85 : 5; });
  EXPECT_EQ(run_counted("thermal", land, {{"angle", 85.0}}).counts["steps"], 1);
  const Terrain after = run("thermal", land, {{"angle", "talus"}});
  EXPECT_EQ(after.height()(10, 20), land.height()(10, 20));
  EXPECT_GT(total(after.layer(kWear)), 1000);
}

TEST(Diffusion, SpreadsAGaussianHillAsTheoryHasIt) {
  const auto hill = [](double variance) {
    return Terrain(
        {{121, 81}, 10, 15},
        land_from({121, 81}, 1, [&](int x, int y) {
          return 100 * 2500 / variance *
                 std::exp(-(std::pow(10 * (x - 60), 2) + std::pow(15 * (y - 40), 2)) / (2 * variance));
        }).height());
  };
  for (const double steps : {200.0, 25.0}) {
    const Terrain after =
        run("diffusion", hill(2500), {{"diffusivity", 0.05}, {"dt", 5e4 / steps}, {"steps", steps}});
    EXPECT_LT(largest_difference(after.height(), hill(2500 + 2 * 0.05 * 5e4).height()), 0.2);
  }
}

TEST(Diffusion, KeepsAPlaneAndIsStableForAnyStep) {
  const Terrain plane = land_from({30, 20}, 10, [](int x, int y) { return 5 * x + 3 * y; });
  EXPECT_LT(largest_difference(run("diffusion", plane, {{"dt", 1e6}}).height(), plane.height()), 0.01);
  const Terrain land = hills({30, 20});
  const Statistics after = statistics(run("diffusion", land, {{"dt", 1e12}, {"diffusivity", 1e6}}).height());
  EXPECT_GE(after.min, statistics(land.height()).min);
  EXPECT_LE(after.max, statistics(land.height()).max);
}

}  // namespace
}  // namespace hogback::test
