#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "support.h"

namespace hogback::test {
namespace {

TEST(Math, AgreesWithTheCLibrary) {
  constexpr double kRadians = std::numbers::pi / 180;
  for (int i = -400; i <= 400; ++i) {
    const double x = i * 0.173;
    EXPECT_NEAR(math::exp(x) / std::exp(x), 1, 1e-12);
    EXPECT_NEAR(math::log(std::exp(x)), x, 1e-12);
    EXPECT_NEAR(math::sin_degrees(11 * x), std::sin(11 * x * kRadians), 1e-12);
    EXPECT_NEAR(math::cos_degrees(11 * x), std::cos(11 * x * kRadians), 1e-12);
    EXPECT_NEAR(math::atan_degrees(x), std::atan(x) / kRadians, 1e-10);
  }
  EXPECT_EQ(math::pow(0, 0.4), 0);
}

TEST(Loops, StopWhenAskedOnEveryThreadAndOnlyInsideTheScope) {
  for (const int threads : {1, 4}) {
    with_threads(threads, [&] {
      std::atomic<bool> stop = false;
      std::atomic<int> done = 0;
      const auto nested = [&] {
        for_tasks(8, [&](std::size_t) {
          for_tasks(1000, [&](std::size_t) {
            if (++done == 10) stop = true;
          });
        });
      };
      EXPECT_THROW(with_cancellation(&stop, nested), Cancelled);
      EXPECT_LT(done, 8000);
      done = 0;
      nested();
      EXPECT_EQ(done, 8000);
    });
  }
}

TEST(Buffers, ThatAreLiveNeverShareMemory) {
  const KeepPages pages;
  std::vector<Field> live(5);
  for (std::size_t turn = 0; turn < 200; ++turn) {
    const int rows = 250 + static_cast<int>(hash(1, turn) % 12) * 101;
    live[turn % 5] = Field({1100, rows}, static_cast<float>(turn % 5));
    for (std::size_t n = 0; n <= std::min<std::size_t>(turn, 4); ++n)
      ASSERT_EQ(std::pair(live[n][0], live[n][live[n].cells() - 1]), (std::pair<float, float>(n, n)));
  }
}

TEST(Suggestions, OfferTheNearestNameOrAll) {
  EXPECT_EQ(suggest("intertia", {"erosion", "inertia"}), "did you mean 'inertia'?");
  EXPECT_EQ(suggest("Sede", {"seed", "size"}), "did you mean 'seed'?");
  EXPECT_EQ(suggest("zzz", {"a", "b"}), "choose from a, b");
}

TEST(Statistics, LeaveVoidsOut) {
  const Terrain land =
      with_voids(land_from({5, 1}, 1, [](int x, int) { return x * 10; }), [](int x, int) { return x == 4; });
  const Statistics found = statistics(land.height());
  EXPECT_EQ(std::tuple(found.min, found.max, found.mean, found.voids), std::tuple(0, 30, 15, 1));
}

TEST(Grid, AGeneratedOneKeepsItsCornerSamples) {
  const Grid grid = make_grid({101, 51}, 400);
  const Grid finer = grid.resized(grid.size_for(401));
  EXPECT_EQ(finer.size, (Size{401, 201}));
  EXPECT_DOUBLE_EQ(finer.cell_y, 1);
  EXPECT_DOUBLE_EQ(finer.extent(), 400);
}

TEST(Grid, AGeoreferencedOneKeepsItsOuterBounds) {
  const Grid grid{{80, 40}, 30, 30, Georeference{{1000, 30, 0, 5000, 0, -30}, ""}};
  const Grid finer = grid.resized(grid.size_for(320));
  EXPECT_EQ(finer.size, (Size{320, 160}));
  EXPECT_THAT(finer.georeference->transform, testing::ElementsAre(1000, 7.5, 0, 5000, 0, -7.5));
}

TEST(Resample, KeepsAPlaneInItsPlace) {
  const Terrain plane = land_from({40, 24}, 10, [](int x, int y) { return 3 * x - 2 * y; });
  for (const bool placed : {false, true}) {
    Grid grid = plane.grid();
    if (placed) grid.georeference = Georeference{{0, 10, 0, 0, 0, -10}, ""};
    for (const Size size : {Size{161, 93}, Size{20, 12}}) {
      const Terrain out = resample(Terrain(grid, plane.height()), size);
      const double inset = placed ? 0.5 : 0;
      const Terrain expected = land_from(size, 1, [&](int x, int y) {
        return 3 * ((x + inset) * out.grid().cell_x / 10 - inset) -
               2 * ((y + inset) * out.grid().cell_y / 10 - inset);
      });
      EXPECT_LT(largest_difference(out.height(), expected.height()), 0.05) << placed << " " << size.width;
    }
  }
}

TEST(Resample, AveragesWhenItShrinks) {
  const Terrain stripes = land_from({301, 301}, 1, [](int x, int) { return x % 2; });
  EXPECT_NEAR(resample(stripes, {31, 31}).height()(15, 15), 0.5, 0.01);
}

TEST(Resample, KeepsVoidsWithoutACraterAndMasksInRange) {
  Terrain land = with_voids(land_from({21, 21}, 1, [](int, int) { return 500; }),
                            [](int x, int y) { return x == 10 && y == 10; });
  land = resample(with_layer(land, "mask", [](int x, int) { return x > 10; }), {81, 81});
  EXPECT_TRUE(is_void(land.height()(40, 40)));
  EXPECT_EQ(statistics(land.height()).voids, 16);
  EXPECT_EQ(relief(land), 0);
  EXPECT_EQ(std::pair(statistics(land.layer("mask")).min, statistics(land.layer("mask")).max),
            std::pair(0.0F, 1.0F));
}

TEST(Blur, SpreadsAPointIntoAGaussianAndKeepsAPlane) {
  const Field bell =
      blur(land_from({41, 41}, 1, [](int x, int y) { return x == 20 && y == 20; }).height(), 3);
  EXPECT_NEAR(bell(23, 20), std::exp(-0.5) / (2 * std::numbers::pi * 9), 1e-4);
  const Field plane = land_from({30, 20}, 1, [](int x, int y) { return x + 2 * y; }).height();
  EXPECT_LT(largest_difference(blur(plane, 2, EdgeMode::slope), plane), 1e-4);
}

TEST(Slope, IsTrueOnOblongCellsAndBesideVoids) {
  const Terrain land = with_voids(land_from({9, 9}, 1, [](int x, int y) { return 6 * x + 16 * y; }),
                                  [](int x, int y) { return x == 4 && y == 4; });
  const Field slope = slope_degrees(land.height(), {land.size(), 10, 20});
  for (const int x : {0, 3, 5, 8}) EXPECT_NEAR(slope(x, 4), 45, 1e-4);
}

TEST(Voids, AreBridgedSmoothly) {
  const Terrain plane = land_from({64, 64}, 1, [](int x, int y) { return x + y; });
  const Terrain holed = with_voids(plane, [](int x, int y) { return std::hypot(x - 30, y - 35) < 14; });
  EXPECT_LT(largest_difference(bridge_voids(holed.height()), plane.height()), 1);
}

}  // namespace
}  // namespace hogback::test
