#include "core/statistics.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "flow/water.h"
#include "landform/rock.h"
#include "streams.h"
#include "support.h"

namespace hogback::test {
namespace {

Terrain level_plain(Size size, double cell) {
  return land_from(size, cell, [](int, int) { return 0; });
}

double mean_where(const Field& field, const std::function<bool(std::size_t)>& chosen) {
  return sum_cells(field.cells(), [&](std::size_t i) { return chosen(i) ? field[i] : 0; }) /
         sum_cells(field.cells(), chosen);
}

TEST(Uplift, GivesRiversTheSlopeOfTheStreamPowerLaw) {
  const Terrain coast = with_layer(level_plain({160, 160}, 100), "shore",
                                   [](int x, int y) { return x == 0 || y == 0 || x == 159 || y == 159; });
  const Terrain land =
      run("uplift", coast, {{"rate", 3e-4}, {"max_slope", 80.0}, {"hill_length", 0.0}, {"base", "shore"}});
  const Streams streams(land.height());
  const Field ratio = map_cells(land.size(), [&](std::size_t i) {
    const int next = streams.receiver[i];
    if (next < 0 || streams.area[i] < 30) return kVoid;
    const int step = std::abs(next - static_cast<int>(i));
    const double slope = (land.height()[i] - land.height()[next]) / (step == 1 || step == 160 ? 100 : 141.42);
    return static_cast<float>(slope / (30 * std::pow(streams.area[i] * 1e4, -0.45)));
  });
  EXPECT_NEAR(quantile(ratio, 0.5), 1, 0.2);
}

TEST(Uplift, FollowsItsPatternAndLeavesNoPyramidOrRim) {
  const Terrain plain =
      with_layer(level_plain({128, 128}, 200), "east", [](int x, int) { return x < 64 ? 0.2 : 1; });
  const Field tilted = run("uplift", plain, {{"pattern", "east"}}).height();
  EXPECT_GT(mean_where(tilted, [](std::size_t i) { return i % 128 > 80; }),
            2 * mean_where(tilted, [](std::size_t i) { return i % 128 < 48; }));
  double edges = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Field even = run("uplift", plain, {}, seed).height();
    edges +=
        mean_where(
            even, [](std::size_t i) { return i % 128 == 0 || i % 128 == 127 || i < 128 || i / 128 == 127; }) /
        statistics(even).mean / 4;
  }
  EXPECT_NEAR(edges, 1, 0.25);  // a pyramid has 0
}

TEST(Uplift, YoungLandKeepsAPlateauAtTheHeightThatItRose) {
  const Field height = run("uplift", level_plain({96, 96}, 200), {{"years", 2e5}}).height();
  EXPECT_NEAR(quantile(height, 0.4), 200, 40);
  EXPECT_LT(statistics(height).max, 300);
}

TEST(LongRuns, SettleToSteadyReliefWithUpliftAndToAPlainWithout) {
  const Terrain start =
      with_layer(level_plain({48, 48}, 100), kHeight, [&, rough = hills({48, 48})](int x, int y) {
        return x % 47 == 0 || y % 47 == 0 ? 0 : rough.height()(x, y);
      });
  const auto after = [&](double uplift, double steps) {
    return relief(run("stream_power", start, {{"uplift", uplift}, {"dt", 2e4}, {"steps", steps}}));
  };
  EXPECT_GT(after(1e-3, 200), 50);
  EXPECT_NEAR(after(1e-3, 400) / after(1e-3, 200), 1, 0.02);
  EXPECT_LT(after(0, 400), 0.01 * relief(start));
}

TEST(Strata, HardBedsStandSteeperThanSoftAfterErosion) {
  const Terrain bedded = run("strata", level_plain({160, 160}, 20), {{"thickness", 200.0}});
  const Terrain ramp = with_layer(bedded, kHeight, [rough = hills({160, 160})](int x, int y) {
    return 8.0 * x + 0.05 * rough.height()(x, y);
  });
  for (const Terrain& land :
       {run("uplift", bedded), run("stream_power", ramp, {{"k", 1e-4}, {"dt", 1000.0}, {"steps", 30.0}}),
        run("thermal", ramp, {{"angle", 10.0}, {"steps", 100.0}})}) {
    const Rock rock(land);
    const Field slope = steepness(land.height(), land.grid());
    const auto hard = [&](std::size_t i) { return rock.hardness(i, land.height()[i]) > 0; };
    EXPECT_GT(mean_where(slope, hard), 1.25 * mean_where(slope, [&](std::size_t i) { return !hard(i); }));
  }
}

TEST(Strata, DipAsTheyAreTold) {
  const Field level =
      run("strata", level_plain({50, 50}, 10), {{"dip", 45.0}, {"bearing", 90.0}}).layer(kBedLevel);
  EXPECT_NEAR(level(0, 7) - level(10, 7), 100, 1e-2);
  EXPECT_NEAR(level(3, 0), level(3, 40), 1e-2);
}

TEST(Hardness, IsFeltByEveryPassThatWearsTheRock) {
  const Terrain soft = hills({96, 96});
  const Terrain hard = with_layer(soft, kHardness, [](int, int) { return 1; });
  const std::map<std::string, Settings> passes{{"stream_power", {}},
                                               {"droplets", {}},
                                               {"diffusion", {}},
                                               {"rills", {}},
                                               {"channels", {}},
                                               {"sediment", {}},
                                               {"thermal", {{"angle", 12.0}}},
                                               {"cracks", {{"size", 300.0}, {"angle", 5.0}}},
                                               {"frost", {{"scree_angle", 8.0}, {"line", -500.0}}}};
  for (const auto& [kind, settings] : passes)
    EXPECT_LT(total(run(kind, hard, settings).layer(kWear)),
              0.5 * total(run(kind, soft, settings).layer(kWear)))
        << kind;
}

/// A range in the east that ends at a plain.
Terrain range_and_plain() {
  const Terrain plain =
      with_layer(level_plain({160, 120}, 60), "range", [](int x, int) { return x > 80 ? 1 : 0.02; });
  return run("uplift", with_layer(plain, "foot", [](int x, int) { return x == 0; }),
             {{"pattern", "range"}, {"base", "foot"}});
}

TEST(Sediment, BuildsFansAtTheFootOfARangeAndItsLedgerBalances) {
  const Terrain before = range_and_plain();
  const auto [land, counts] = run_counted("sediment", before, {});
  EXPECT_NEAR((total(before.height()) - total(land.height())) * 3600, counts.at("carried_off_m3"),
              1e-4 * counts.at("eroded_m3"));
  // A cell may both lose soil and gain it, so the ledger's volumes are at least those that show in the
  // heights.
  const double raised = 3600 * sum_cells(land.size().cells(), [&, &land = land](std::size_t i) {
                          return std::max(land.height()[i] - before.height()[i], 0.0F);
                        });
  EXPECT_GE(counts.at("deposited_m3"), raised * (1 - 1e-4));
  EXPECT_LT(counts.at("deposited_m3"), raised * 1.5);
  EXPECT_GE(counts.at("carried_off_m3"), 0);
  const auto deposit = [&, &land = land](std::size_t from, std::size_t to) {
    return mean_where(land.layer(kDeposit), [&](std::size_t i) { return i % 160 >= from && i % 160 < to; });
  };
  EXPECT_GT(deposit(65, 80), 3 * deposit(100, 160));
  EXPECT_GT(deposit(65, 80), 2 * deposit(0, 25));
}

TEST(Channels, CutByTheFourthRootOfTheAreaHoweverGentleTheSlope) {
  const Terrain vale =
      land_from({200, 41}, 10, [](int x, int y) { return 1e-4 * x + 0.01 * std::abs(y - 20); });
  const Field wear = run("channels", vale).layer(kWear);
  // Less the wider bed, which is 4.5 m deep at both places.
  const auto slot = [&](int x) { return wear(x, 20) - 4.5; };
  EXPECT_NEAR(slot(20) / slot(155), std::pow(180.0 / 45, 0.25),
              0.15);  // the side streams add a little to both
  EXPECT_GT(wear(20, 20), 8);
  EXPECT_LT(wear(20, 2), 0.1);
}

TEST(Deltas, TurnWhatWasCarriedOffIntoNewLandAtTheMouths) {
  Terrain coast = with_layer(range_and_plain(), kHeight, [land = range_and_plain()](int x, int y) {
    return x < 40 ? -8 : land.height()(x, y) + 1;
  });
  coast.set_sea_level(0);
  const Terrain worn = run("stream_power", coast, {{"steps", 2.0}});
  const auto [land, counts] = run_counted("deltas", worn, {{"kept", 0.3}});
  const double laid = (total(land.height()) - total(worn.height())) * 3600;
  EXPECT_NEAR(laid, counts.at("deposited_m3"), 1e-3 * laid);
  EXPECT_LE(counts.at("arrived_m3"), 1.001 * total(worn.layer(kWear)) * 3600);
  EXPECT_NEAR(laid / counts.at("arrived_m3"), 0.3, 0.03);
  EXPECT_GT(
      sum_cells(land.size().cells(),
                [&, &land = land](std::size_t i) { return land.height()[i] > 0 && worn.height()[i] < 0; }),
      50);
}

TEST(Deltas, AreAtMostTwiceTheirBasinsAndCarryTheRestOff) {
  Terrain coast =
      land_from({200, 60}, 30, [](int x, int y) { return x < 190 ? -2 : x - 189 + 0.1 * (y % 7); });
  coast.set_sea_level(0);
  const auto [land, counts] =
      run_counted("deltas", with_layer(coast, kWear, [](int, int) { return 1e4; }), {});
  const double raised = sum_cells(
      land.size().cells(), [&, &land = land](std::size_t i) { return land.height()[i] > coast.height()[i]; });
  EXPECT_GT(raised, 100);
  EXPECT_LE(raised, 2 * 10 * 60);
  EXPECT_GT(counts.at("carried_off_m3"), 0.99 * counts.at("arrived_m3"));
}

TEST(Lakes, FillToTheSillOrUntilTheyLoseWhatTheyGet) {
  const Terrain crater =
      land_from({101, 101}, 10, [](int x, int y) { return 40 - std::abs(40 - std::hypot(x - 50, y - 50)); });
  const Terrain full = run("lakes", crater, {{"evaporation", 0.0}});
  EXPECT_NEAR(water_surface(full)(50, 50), priority_flood(crater.height())(50, 50), 1e-3);
  // The bowl is a cone, so a quarter of its area is half of its depth.
  const Terrain dry = run("lakes", crater, {{"evaporation", 4.0}});
  EXPECT_NEAR(water_surface(dry)(50, 50), 20, 0.6);
  EXPECT_TRUE(same_bytes(water_surface(run("breach", dry)), water_surface(dry)));
  EXPECT_EQ(run_counted("lakes", crater, {{"min_depth", 50.0}}).counts.at("lakes"), 0);
}

TEST(Refine, KeepsLargeShapesPlainsAndACraterAndAddsChannels) {
  const Terrain sketch = land_from({96, 96}, 120, [](int x, int y) {
    const double from_peak = std::hypot(x - 34, y - 48);
    return 1500 * std::exp(-std::pow(from_peak / 17, 2)) - 800 * std::exp(-std::pow(from_peak / 6, 2));
  });
  const Terrain fine = run("refine", sketch, {{"scale", 4.0}});
  const Terrain plain = resample(sketch, fine.size());
  EXPECT_LT(rms_difference(resample(fine, sketch.size()).height(), sketch.height()), 0.01 * relief(sketch));
  const Field change =
      map_cells(fine.size(), [&](std::size_t i) { return std::abs(fine.height()[i] - plain.height()[i]); });
  const auto change_at = [&](int near, int far) {
    return mean_where(change, [&](std::size_t i) {
      const std::size_t row = i / 384;
      const double distance =
          std::hypot(static_cast<double>(i % 384) - 137, static_cast<double>(row) - 193) / 4;
      return distance >= near && distance < far;
    });
  };
  EXPECT_GT(change_at(10, 22), 3);
  EXPECT_LT(change_at(50, 99), 0.1);
  EXPECT_LT(change_at(0, 2), 30);
}

}  // namespace

}  // namespace hogback::test
