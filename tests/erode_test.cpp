// The recipe `erode`, and the passes made for it.

#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "gis/geotiff.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/runner.h"
#include "support.h"

namespace hogback::test {
namespace {

Terrain smooth_hills(int side) {
  return run_built_in("erode", {"terrain.size=" + std::to_string(side)}, "hills").land;
}

Terrain erode_file(const Path& file) {
  Recipe recipe = load_recipe("erode");
  bind_inputs(recipe, {file.string()});
  return run_from_disk(recipe).terrain;
}

/// The most by which a cell stands above all its neighbours.
double tallest_spike(const Field& h) {
  double tallest = 0;
  for (int y = 1; y < h.height() - 1; ++y) {
    for (int x = 1; x < h.width() - 1; ++x) {
      float around = -kMaxHeight;
      for_neighbours(h, x, y, [&](int u, int v, double) { around = std::max(around, h(u, v)); });
      tallest = std::max<double>(tallest, h(x, y) - around);
    }
  }
  return tallest;
}

double correlation(const Field& a, const Field& b) {
  const double mean_a = statistics(a).mean;
  const double mean_b = statistics(b).mean;
  const auto sum = [&](const Field& p, double mean_p, const Field& q, double mean_q) {
    return sum_cells(p.cells(), [&](std::size_t i) { return (p[i] - mean_p) * (q[i] - mean_q); });
  };
  return sum(a, mean_a, b, mean_b) / std::sqrt(sum(a, mean_a, a, mean_a) * sum(b, mean_b, b, mean_b));
}

class SlowErode : public InFolder {};

TEST_F(SlowErode, TakesTheSameVolumeAndMakesTheSameLandAtAnySize) {
  const Terrain small = run_built_in("erode", {"terrain.size=256"}).land;
  const Terrain large = run_built_in("erode", {"terrain.size=1024"}).land;
  const auto volume = [](const Terrain& land) { return total(land.layer(kWear)) * land.grid().cell_area(); };
  EXPECT_NEAR(volume(large) / volume(small), 1, 0.15);
  EXPECT_LT(rms_difference(resample(large, small.size()).height(), small.height()), 0.025 * relief(small));
  EXPECT_EQ(count_pits(large.height()), 0);
}

TEST_F(SlowErode, WeathersAnyScaleAndReliefAlike) {
  const Terrain land = smooth_hills(128);
  const auto change = [&](double cell, float scale) {
    write_geotiff(disk_file(path("in.tif")), {land.size(), cell, cell},
                  map_cells(land.size(), [&](std::size_t i) { return land.height()[i] * scale; }), "m");
    const Field after = erode_file(path("in.tif")).height();
    return rms_difference(map_cells(land.size(), [&](std::size_t i) { return after[i] / scale; }),
                          land.height());
  };
  const double usual = change(240, 1);
  EXPECT_NEAR(change(30, 1 / 2800.0F) / usual, 1, 0.25);  // heights from 0 to 1
  EXPECT_NEAR(change(0.5, 0.05F) / usual, 1, 0.25);       // a sheer model
}

TEST_F(SlowErode, KeepsRealLandAndLeavesNoPitsSpikesOrTrenches) {
  if (!std::filesystem::exists(shared_data())) GTEST_SKIP() << "../shared/data is missing";
  for (const char* name : {"atacama", "bigtujunga", "frontrange", "olympic", "pyrenees", "thuringia"}) {
    SCOPED_TRACE(name);
    std::vector<std::string> notes;
    const Path file = shared_data() / "dems" / (std::string(name) + ".tif");
    const Terrain before = read_terrain(file, {}, notes);
    const Terrain after = erode_file(file);
    EXPECT_EQ(after.grid(), before.grid());
    EXPECT_THAT(rms_difference(after.height(), before.height()) / relief(before),
                AllOf(testing::Gt(0.003), testing::Lt(0.025)));
    EXPECT_EQ(count_pits(after.height()), 0);
    EXPECT_LT(tallest_spike(after.height()), 1.5 * tallest_spike(before.height()));
    const Field& wear = after.layer(kWear);
    const Terrain inner = with_voids({after.grid(), wear}, [&](int x, int y) {
      return wear.contains(x - 2, y - 2) && wear.contains(x + 2, y + 2);
    });
    EXPECT_LT(statistics(inner.height()).mean, statistics(wear).mean);
  }
}

TEST_F(SlowErode, KeepsTheValleysOfASmallCropOfRealLand) {
  if (!std::filesystem::exists(shared_data())) GTEST_SKIP() << "../shared/data is missing";
  for (const char* name : {"srtm_i16_strips.tif", "srtm_i16_degrees_nodata.tif"}) {
    std::vector<std::string> notes;
    const Path file = shared_data() / "formats/tiff" / name;
    const Terrain before = read_terrain(file, {}, notes);
    EXPECT_LT(statistics(erode_file(file).layer(kWear)).mean, 0.02 * relief(before)) << name;
  }
}

TEST_F(SlowErode, RemovesTerracesBeforeItResamples) {
  const Terrain land = smooth_hills(64);
  write_geotiff(disk_file(path("in.tif")), land.grid(),
                map_cells(land.size(), [&](std::size_t i) { return 20 * std::round(land.height()[i] / 20); }),
                "m");
  ASSERT_EQ(shell("hogback run erode -i in.tif --size 100 --until deterrace -o o").status, 0);
  EXPECT_THAT(read("o/report.json"), HasSubstr("\"step_m\": 20"));
  EXPECT_THAT(shell("hogback info o").out, HasSubstr("100 x 100"));
}

TEST(Valleys, RaiseNoPeakAboveTheOriginal) {
  const Terrain mesa = land_from({150, 150}, 20, [](int x, int y) {
    return 300 * std::clamp((50 - std::hypot(x - 75, y - 75)) / 8, 0.0, 1.0);
  });
  EXPECT_LE(relief(run("valleys", mesa)), 300.001);
}

TEST(Valleys, KeepTheLargeShapesAndDrainTheBasins) {
  const Terrain before = smooth_hills(256);
  auto [after, counts] = run_counted("valleys", before, {});
  EXPECT_EQ(counts["youth"], 1);
  EXPECT_GT(correlation(blur(before.height(), 8), blur(after.height(), 8)), 0.8);
  EXPECT_LT(total(run("fill", {after.grid(), after.height()}).layer(kDeposit)),
            0.02 * total(run("fill", before).layer(kDeposit)));
  EXPECT_LT(run_counted("valleys", after, {}).counts["youth"], 1);
}

TEST(Alluvium, LevelsAValleyFloorAndOnlyAdds) {
  const Terrain valley =
      land_from({200, 101}, 10, [](int x, int y) { return 0.5 * x + 4 * std::abs(y - 50); });
  const Terrain after = run("alluvium", valley, {{"width", 0.15}});
  EXPECT_EQ(total(after.layer(kWear)), 0);
  EXPECT_LT(after.height()(40, 51) - after.height()(40, 50), 1);
  EXPECT_EQ(after.layer(kDeposit)(40, 70), 0);
}

}  // namespace
}  // namespace hogback::test
