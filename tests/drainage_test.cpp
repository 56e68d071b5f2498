#include "core/hash.h"
#include "core/statistics.h"
#include "flow/surface.h"
#include "support.h"

namespace hogback::test {
namespace {

std::vector<Terrain> pitted_lands() {
  const Terrain rough = hills({150, 91});
  return {rough, land_from({64, 200}, 1, [](int x, int y) { return unit_float(hash(x, y)) - 0.5; }),
          with_layer(rough, kHeight, [&](int x, int y) { return std::round(rough.height()(x, y) / 60) - 4; }),
          land_from({30, 40}, 1, [](int, int) { return 0; })};
}

/// A valley that falls toward the east, along row 20.
Terrain valley() {
  return land_from({60, 41}, 10, [](int x, int y) { return 100 - 0.5 * x + 3 * std::abs(y - 20); });
}

TEST(Fill, EqualsAPriorityFloodInEveryCell) {
  for (const Terrain& land : pitted_lands()) {
    EXPECT_EQ(largest_difference(run("fill", land).height(), priority_flood(land.height())), 0);
  }
}

TEST(Breach, LeavesEveryCellAWayDownAndRaisesNone) {
  for (const Terrain& land : pitted_lands()) {
    ASSERT_GT(count_pits(land.height()), 10);
    const Terrain breached = run("breach", land);
    EXPECT_EQ(count_pits(breached.height()), 0);
    EXPECT_EQ(total(breached.layer(kDeposit)), 0);
  }
}

TEST(Breach, CutsNoDeeperThanAsked) {
  const Terrain land = hills({150, 91});
  EXPECT_GT(statistics(run("breach", land).layer(kWear)).max, 20);
  const Terrain shallow = run("breach", land, {{"max_depth", 5.0}});
  EXPECT_EQ(count_pits(shallow.height()), 0);
  EXPECT_LT(statistics(shallow.layer(kWear)).max, 5.1);
}

TEST(Breach, DrainsToTheSeaWithoutCuttingBelowIt) {
  Terrain land = land_from({40, 30}, 10, [](int x, int y) {
    return x < 5 ? -20 : std::hypot(x - 20, y - 15) < 5 ? -8 : x;
  });
  land.set_sea_level(0);
  const Field height = run("breach", land).height();
  EXPECT_EQ(height(2, 15), -20);
  for (int x = 5; x < 39; ++x) EXPECT_GT(height(x, 15), 0);
  EXPECT_LT(height(20, 15), 0.001);
}

TEST(Flow, DeliversAllTheLandToTheEdge) {
  for (const Terrain& land : pitted_lands()) {
    const Field flow = run("flow", land).layer(kFlow);
    const Terrain rim = land_from(land.size(), 1, [&](int x, int y) {
      return flow.contains(x - 1, y - 1) && flow.contains(x + 1, y + 1) ? 0 : flow(x, y);
    });
    EXPECT_DOUBLE_EQ(total(rim.height()), static_cast<double>(flow.cells()) * land.grid().cell_area());
  }
}

// The river is cut into many pieces, which threads share.
TEST(Flow, OfOneLargeRiverEqualsAPlainSumFromTheTopDown) {
  const Terrain land = land_from(
      {420, 381}, 1, [](int x, int y) { return std::hypot(x, y - 190) + 0.3 * unit_float(hash(x, y)); });
  const Field& height = land.height();
  std::vector<std::pair<int, int>> order;
  for (int y = 1; y < 380; ++y) {
    for (int x = 1; x < 419; ++x) order.emplace_back(x, y);
  }
  std::sort(order.begin(), order.end(),
            [&](auto a, auto b) { return height(a.first, a.second) > height(b.first, b.second); });
  Field expected(land.size(), 1.0F);
  for (const auto& [x, y] : order) {
    std::tuple<float, int, int> steepest{0, x, y};
    for_neighbours(height, x, y, [&, x = x, y = y](int u, int v, double run) {
      const float slope = (height(x, y) - height(u, v)) * (1 / static_cast<float>(run));
      if (slope > std::get<0>(steepest)) steepest = {slope, u, v};
    });
    expected(std::get<1>(steepest), std::get<2>(steepest)) += expected(x, y);
  }
  ASSERT_GT(statistics(expected).max, 40000);
  for (const int threads : {1, 5})
    with_threads(threads,
                 [&] { EXPECT_EQ(largest_difference(run("flow", land).layer(kFlow), expected), 0); });
}

TEST(Sea, IsTheLowGroundThatAChainOfNeighboursJoinsToTheEdge) {
  for (const float level : {0.3F, 0.42F, 0.6F}) {  // round the share at which such chains first cross a map
    Terrain land = land_from({90, 71}, 1, [](int x, int y) { return unit_float(hash(x, y)); });
    land.set_sea_level(level);
    const Field spill = priority_flood(land.height());
    const Raster<Site> sites = classify_sites(land.grid(), land.height());
    for (std::size_t i = 0; i < sites.cells(); ++i) ASSERT_EQ(sites[i] == Site::sea, spill[i] <= level) << i;
  }
}

TEST(Flow, GrowsByACellAStepDownAPlaneAndFollowsTheRain) {
  const Terrain plane =
      with_layer(land_from({20, 9}, 10, [](int x, int) { return -x; }), "wet", [](int, int y) { return y; });
  EXPECT_EQ(run("flow", plane).layer(kFlow)(12, 4), 1200);
  EXPECT_EQ(run("flow", plane, {{"rain", "wet"}}).layer(kFlow)(12, 4), 4800);
}

TEST(Flow, AHoleInASurveyNeitherSwallowsNorDamsARiver) {
  const Terrain holed =
      with_voids(valley(), [](int x, int y) { return x > 20 && x < 32 && std::abs(y - 20) < 6; });
  EXPECT_EQ(run("flow", holed).layer(kFlow)(58, 20), run("flow", valley()).layer(kFlow)(58, 20));
  EXPECT_TRUE(same_bytes(run("fill", holed).height(), holed.height()));
}

TEST(Flow, VoidsOnTheEdgeAreOutlets) {
  const Terrain bowl = land_from({41, 41}, 10, [](int x, int y) { return std::hypot(x - 20, y - 20); });
  const Terrain opened = with_voids(bowl, [](int x, int y) { return x >= 20 && y == 20; });
  EXPECT_GT(total(run("fill", bowl).layer(kDeposit)), 1000);
  EXPECT_EQ(total(run("fill", opened).layer(kDeposit)), 0);
}

}  // namespace
}  // namespace hogback::test
