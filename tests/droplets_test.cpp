#include "core/padded.h"
#include "core/statistics.h"
#include "filter/slope.h"
#include "landform/rainfall.h"
#include "support.h"

namespace hogback::test {
namespace {

void expect_balanced(const Terrain& land, const Settings& settings) {
  auto [after, counts] = run_counted("droplets", land, settings);
  const double lost = (total(land.height()) - total(after.height())) * land.grid().cell_area();
  ASSERT_GT(lost, 0);
  EXPECT_NEAR(counts["carried_off_m3"] / lost, 1, 1e-3);
  EXPECT_NEAR((counts["eroded_m3"] - counts["deposited_m3"]) / lost, 1, 1e-3);
}

/// Drops one drop, with no erosion, and returns its state after each step.
std::vector<kernels::Drop> follow(const Terrain& land, float inertia, kernels::Drop drop) {
  const auto felt = static_cast<float>(1 / (64 * land.grid().cell_x));
  const kernels::DropLaw law{1, 1, inertia, (1 - inertia) * felt, 4 * felt, 4, 0, 0, 0, 1, 40, false, 0, 1};
  Padded height(land.height(), kDropFrame, -1e30F);
  const kernels::Box map{0, 0, static_cast<float>(land.size().width - 1),
                         static_cast<float>(land.size().height - 1)};
  std::vector<kernels::Drop> path;
  for (std::size_t step = 0; step == path.size(); ++step) {
    if (step > 0) drop = path.back();
    const kernels::Box spot{drop.x, drop.y, drop.x + 0.01F,
                            drop.y + 0.01F};  // so it is handed on at every step
    kernels::run_drops(law, make_brush(2, law), {height.row(0), nullptr, nullptr, height.stride(), map}, spot,
                       {&drop, 1}, path);
  }
  return path;
}

TEST(Droplets, TheLedgerBalancesAgainstTheRealVolume) {
  const Terrain land = hills({300, 200});
  expect_balanced(land, {{"count", 20000.0}});
  expect_balanced(
      land,
      {{"count", 2000.0}, {"lifetime", 400.0}, {"evaporation", 0.001}, {"inertia", 0.4}, {"radius", 9.0}});
  expect_balanced(with_layer(land, "m", [](int x, int) { return x / 300.0; }),
                  {{"count", 20000.0}, {"mask", "m"}, {"gate_start", 10.0}});
  expect_balanced(with_voids(land, [](int x, int y) { return x < 20 || std::hypot(x - 150, y - 90) < 20; }),
                  {{"count", 20000.0}});
  expect_balanced(run("combine", land, {{"b", 8000.0}}), {{"count", 20000.0}, {"erosion", 0.01}});
}

TEST(Droplets, DigNoTrenchAlongTheRim) {
  const Terrain plane = land_from({64, 64}, 10, [](int x, int y) { return 50 + 3 * x + 0.5 * y; });
  const Settings storm{{"count", 60000.0}, {"erosion", 0.5}, {"radius", 3.0}};
  expect_balanced(plane, storm);
  EXPECT_GE(statistics(run("droplets", plane, storm).height()).min, 50);
  const Terrain light = run("droplets", plane, {{"count", 4000.0}});
  const auto column_wear = [&](int x) {
    return sum_cells(64, [&](std::size_t y) { return light.layer(kWear)(x, static_cast<int>(y)); });
  };
  EXPECT_LT(column_wear(63), 1.2 * column_wear(58));
}

TEST(Droplets, ManyAtOnceDoNotOverfillAHollow) {
  const Terrain funnel = land_from({33, 33}, 10, [](int x, int y) { return 6 * std::hypot(x - 16, y - 16); });
  const Field after =
      run("droplets", funnel, {{"count", 3000.0}, {"deposition", 1.0}, {"erosion", 0.5}}).height();
  ASSERT_GT(after(16, 16), 10);
  EXPECT_LT(after(16, 16), std::min({after(8, 16), after(24, 16), after(16, 8), after(16, 24)}) + 0.5);
}

TEST(Droplets, TheGateSparesGentleSlopes) {
  const Terrain land = land_from({90, 60}, 1, [](int x, int y) {
    return 0.2 * x + 1.5 * std::clamp(x - 40, 0, 15) + 0.1 * std::sin(y);
  });
  const Terrain after =
      run("droplets", land, {{"density", 3.0}, {"radius", 4.0}, {"gate_start", 40.0}, {"gate_full", 50.0}});
  const Field slope = slope_degrees(land.height(), land.grid());
  EXPECT_EQ(
      sum_cells(slope.cells(), [&](std::size_t i) { return slope[i] < 40 ? after.layer(kWear)[i] : 0; }), 0);
  EXPECT_GT(total(after.layer(kWear)), 100);
  EXPECT_GT(total(after.layer(kDeposit)), 20);
  EXPECT_THAT(refusal([&] {
                run("droplets", land, {{"gate_start", 40.0}, {"gate_full", 30.0}});
              }),
              HasSubstr("at least gate_start"));
}

TEST(Droplets, SpeedUpDownhill) {
  const auto path =
      follow(land_from({60, 9}, 10, [](int x, int) { return -3 * x; }), 0.05F, {.x = 2, .y = 4});
  ASSERT_EQ(path.size(), 39);
  for (std::size_t k = 1; k < path.size(); ++k) EXPECT_GT(path[k].speed, path[k - 1].speed);
}

TEST(Droplets, GiveTheSameLandAtAnyScale) {
  const Terrain land = hills({64, 64});
  const Field small = run("combine", land, {{"operation", "multiply"}, {"b", 1 / 1024.0}}).height();
  const Terrain model = run("droplets", Terrain({land.size(), 30 / 1024.0, 30 / 1024.0}, small));
  EXPECT_TRUE(same_bytes(run("combine", model, {{"operation", "multiply"}, {"b", 1024.0}}).height(),
                         run("droplets", land).height()));
}

// The five classic experiments, on the recipe `rain`.

Outcome rain(std::vector<std::string> settings, std::uint64_t seed = 1) {
  settings.emplace_back("droplets.count=60000");
  return run_built_in("rain", settings, "", seed);
}

TEST(RainExperiments, InertiaTurnsJaggedPathsIntoSweepingOnes) {
  const Terrain land = run_built_in("rain", {}, "noise").land;
  const auto mean_turn = [&](float inertia) {
    double turned = 0;
    int steps = 0;
    for (float start = 20; start < 230; start += 7) {  // NOLINT(cert-flp30-c)
      const auto path = follow(land, inertia, {.x = start, .y = 250 - start * 0.8F});
      for (std::size_t k = 1; k < path.size(); ++k, ++steps) {
        turned += std::acos(
            std::clamp(path[k].heading_x * path[k - 1].heading_x + path[k].heading_y * path[k - 1].heading_y,
                       -1.0F, 1.0F));
      }
    }
    return turned / steps * 180 / std::numbers::pi;
  };
  EXPECT_GT(mean_turn(0), 25);
  EXPECT_LT(mean_turn(0.3F), 2);
}

TEST(RainExperiments, HardErosionStripsTheLandAndDepositsAlmostNothing) {
  const Outcome usual = rain({});
  const Outcome stripped = rain({"droplets.erosion=0.5", "droplets.deposition=0.01"});
  EXPECT_GT(total(stripped.land.layer(kWear)), 1.3 * total(usual.land.layer(kWear)));
  EXPECT_LT(total(stripped.land.layer(kDeposit)), 0.03 * total(stripped.land.layer(kWear)));
}

TEST(RainExperiments, HeavyDepositionFillsHollowsIntoTerraces) {
  const Terrain before = run_built_in("rain", {"noise.dome=0.4"}, "noise").land;
  const Terrain after = rain({"noise.dome=0.4", "droplets.erosion=0.01", "droplets.deposition=0.5"}).land;
  const Terrain stripped = rain({"noise.dome=0.4", "droplets.erosion=0.5", "droplets.deposition=0.01"}).land;
  const Field lakes = run("fill", before).layer(kDeposit);
  const auto in_hollows = [&](const Field& field) {
    return sum_cells(lakes.cells(), [&](std::size_t i) { return lakes[i] > 2 ? field[i] : 0; });
  };
  const auto laid_share = [](const Terrain& land) {
    return total(land.layer(kDeposit)) / total(land.layer(kWear));
  };
  EXPECT_GT(in_hollows(after.layer(kDeposit)), 5 * in_hollows(after.layer(kWear)));
  EXPECT_LT(in_hollows(steepness(after.height(), after.grid())),
            0.5 * in_hollows(steepness(before.height(), before.grid())));
  EXPECT_GT(laid_share(after), 1.5 * laid_share(stripped));
}

TEST(RainExperiments, LessEvaporationCarvesLongerChannels) {
  // Rain falls on the top of a slope alone; this is how far down it drops still take more than they leave.
  const Terrain slope = with_layer(land_from({80, 40}, 10, [](int x, int) { return -3 * x; }), "cloud",
                                   [](int x, int) { return x < 5; });
  const auto carved_length = [&](double evaporation) {
    const Field wear =
        run("droplets", slope, {{"evaporation", evaporation}, {"rain", "cloud"}, {"min_slope", 0.7}})
            .layer(kWear);
    return sum_cells(80, [&](std::size_t x) { return wear(static_cast<int>(x), 20) > 0.02; });
  };
  EXPECT_GT(carved_length(0.005), 1.2 * carved_length(0.02));
  EXPECT_GT(carved_length(0.02), 1.2 * carved_length(0.1));
}

TEST(RainExperiments, TheSameSeedGivesTheSameRivers) {
  const Terrain first = rain({}, 7).land;
  EXPECT_TRUE(same_bytes(first, rain({}, 7).land));
  EXPECT_GT(rms_difference(first.height(), rain({}, 8).land.height()), 10);
}

}  // namespace
}  // namespace hogback::test
