// The passes that make and mix layers.

#include "core/statistics.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "support.h"

namespace hogback::test {
namespace {

Terrain ramp() {
  return land_from({11, 3}, 10, [](int x, int) { return 10 * x; });
}

std::vector<float> middle_row(const Terrain& land, std::string_view layer) {
  return {land.layer(layer).row(1), land.layer(layer).row(1) + land.size().width};
}

TEST(Select, TakesARangeOrItsOutside) {
  Settings range{{"above", 20.0}, {"below", 50.0}};
  EXPECT_THAT(middle_row(run("select", ramp(), range), "selection"),
              testing::ElementsAre(0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0));
  range["invert"] = true;
  EXPECT_THAT(middle_row(run("select", ramp(), range), "selection"),
              testing::ElementsAre(1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1));
  EXPECT_THAT(refusal([] { run("select", ramp(), {{"above", 2.0}, {"below", 1.0}}); }), HasSubstr("invert"));
}

TEST(Select, CentresItsSoftEdgeAndReadsSlopeInDegrees) {
  EXPECT_THAT(middle_row(run("select", ramp(), {{"above", 50.0}, {"soft", 40.0}}), "selection"),
              testing::ElementsAre(0, 0, 0, 0, 0.15625, 0.5, 0.84375, 1, 1, 1, 1));
  EXPECT_EQ(
      total(run("select", ramp(), {{"layer", "slope"}, {"above", 44.9}, {"below", 45.1}}).layer("selection")),
      33);
}

TEST(Combine, DoesEachOperation) {
  for (const auto& [operation, expected] : std::map<std::string, float>{
           {"add", 48}, {"subtract", 32}, {"multiply", 320}, {"blend", 32}, {"min", 8}, {"max", 40}}) {
    EXPECT_EQ(run("combine", ramp(), {{"operation", operation}, {"b", 8.0}, {"amount", 0.25}}).height()(4, 1),
              expected);
  }
}

TEST(Import, StretchesAndScalesTheFile) {
  const Terrain land =
      run("import", ramp(), {{"file", "ramp"}, {"into", "wet"}, {"scale", 10.0}, {"offset", 5.0}});
  for (int x = 0; x < 11; ++x) EXPECT_NEAR(land.layer("wet")(x, 1), 5 + x, 1e-5);
}

TEST(Noise, SpansItsReliefAndIsTheSameLandAtAnySize) {
  for (const char* basis : {"perlin", "simplex"}) {
    for (const char* style : {"fbm", "ridged"}) {
      const Settings settings{{"basis", basis},  {"style", style}, {"warp", 1.0},
                              {"relief", 500.0}, {"base", -100.0}, {"octaves", 4.0}};
      const auto make = [&](int side) {
        return run("noise", {make_grid({side, side}, 4000), Field({side, side}, 0.0F)}, settings);
      };
      const Terrain small = make(257);
      EXPECT_EQ(std::pair(statistics(small.height()).min, statistics(small.height()).max),
                std::pair(-100.0F, 400.0F));
      EXPECT_LT(rms_difference(resample(make(513), small.size()).height(), small.height()), 5);
    }
  }
}

TEST(Deterrace, RestoresARoundedSlopeAndLeavesOthersAlone) {
  const Terrain smooth =
      land_from({200, 200}, 10, [](int x, int y) { return 0.4 * std::hypot(x + 50, y + 20); });
  const Terrain stepped =
      with_layer(smooth, kHeight, [&](int x, int y) { return 4 * std::round(smooth.height()(x, y) / 4); });
  auto [mended, counts] = run_counted("deterrace", stepped, {});
  EXPECT_EQ(counts["step_m"], 4);
  EXPECT_LT(rms_difference(mended.height(), smooth.height()),
            0.2 * rms_difference(stepped.height(), smooth.height()));
  EXPECT_LE(largest_difference(mended.height(), stepped.height()), 2);
  EXPECT_TRUE(same_bytes(run("deterrace", hills({200, 200})), hills({200, 200})));
}

TEST(Sediment, WearAndDepositAccountForTheHeight) {
  const Terrain start = hills({80, 60});
  const Terrain land = run("stream_power", run("thermal", run("droplets", start), {{"angle", 15.0}}));
  const Field rebuilt = map_cells(land.size(), [&](std::size_t i) {
    return start.height()[i] - land.layer(kWear)[i] + land.layer(kDeposit)[i];
  });
  EXPECT_GT(total(land.layer(kDeposit)), 100);
  EXPECT_LT(largest_difference(rebuilt, land.height()), 1e-3);
}

}  // namespace
}  // namespace hogback::test
