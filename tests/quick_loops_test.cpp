// The quick forms of loops, against their plain ones.

#include "core/hash.h"
#include "filter/regions.h"
#include "filter/solid_noise.h"
#include "landform/local/tile.h"
#include "landform/rock.h"
#include "support.h"

namespace hogback::test {
namespace {

float random_within(float most, std::uint64_t seed, std::size_t n) {
  return most * (2 * unit_float(hash(seed, n)) - 1);
}

TEST(Batches, OfSolidNoiseEqualSinglePoints) {
  std::vector<Vec3> points;
  std::vector<float> heights;
  for (std::size_t n = 0; n < 300; ++n) {
    points.push_back({random_within(40, 1, n), random_within(40, 2, n), random_within(40, 3, n)});
    heights.push_back(points.back().y);
  }
  on_every_target([&] {
    std::vector<float> sums(points.size());
    std::vector<float> upright(points.size());
    std::vector<VoronoiSample> cells(points.size());
    solid_fractal(points, 3, 0.6F, 5, sums.data());
    upright_fractal(heights, 3, 0.6F, 5, upright.data());
    solid_voronoi(points, 5, cells.data());
    for (std::size_t n = 0; n < points.size(); ++n) {
      EXPECT_EQ(sums[n], solid_fractal(points[n], 3, 0.6F, 5));
      EXPECT_EQ(upright[n], solid_fractal({0, heights[n], 0}, 3, 0.6F, 5));
      const VoronoiSample one = solid_voronoi(points[n], 5);
      EXPECT_TRUE(cells[n].offset == one.offset && cells[n].border == one.border &&
                  cells[n].character == one.character);
    }
  });
}

TEST(Batches, OfRockEqualSingleCells) {
  const auto uneven = [](int x, int) { return 0.1 * (x % 11); };
  const Terrain land =
      with_layer(with_layer(run("strata", hills({150, 2})), kBedHardness, uneven), kHardness, uneven);
  const Rock rock(land);
  for (const float spread : {3.0F, 5000.0F}) {
    std::vector<float> heights;
    for (std::size_t n = 0; n < 290; ++n) heights.push_back(random_within(spread, 1, n));
    on_every_target([&] {
      std::vector<float> hardness(heights.size());
      std::vector<float> hardened(heights.size());
      rock.hardness(7, heights, hardness.data());
      rock.hardened(7, heights, hardened.data());
      for (std::size_t n = 0; n < heights.size(); ++n) {
        EXPECT_EQ(hardness[n], rock.hardness(7 + n, heights[n]));
        EXPECT_EQ(hardened[n], rock.hardened(7 + n, heights[n]));
      }
    });
  }
}

TEST(TileNoise, IsWithinTwoPercentOfTheExactNoiseAndItsPairIsUnrelated) {
  const Grid world{{8, 8}, 1000, 1000};
  double worst = 0;
  for (const double wavelength : {10.0, 11.0, 12.0, 13.0, 14.0, 20.0, 22.0, 24.0, 26.0, 28.0}) {
    double error = 0;
    double square = 0;
    double product = 0;
    for (int n = -20; n < 20; ++n) {
      // With cells that count as 50 m, no octave this short is interpolated.
      const local::Noise noise{wavelength, 1, 1, 3, 0};
      const auto [first, second] = local::Tile({0, 0, 1, 1}, 67 * n, 50 * n, world).noise_pair(noise);
      const local::Plane exact = local::Tile({0, 0, 1, 50}, 67 * n, n, world).noise(noise);
      for (std::size_t x = 0; x < local::kTileSide; ++x)
        error += std::pow(first[x] - exact[x], 2) * local::kTileSide;
      for (std::size_t i = 0; i < local::kTileCells; ++i) {
        square += first[i] * first[i];
        product += first[i] * second[i];
      }
    }
    worst = std::max(worst, std::sqrt(error / square));
    EXPECT_LT(std::abs(product / square), 0.1);
  }
  EXPECT_THAT(worst, AllOf(testing::Gt(0), testing::Lt(0.02)));
}

TEST(Proximity, EqualsASearchOfEveryMarkWhereMarksAreDense) {
  const Marks marks =
      mark_cells({37, 29}, [](std::size_t i) { return hash(1, i / 37 / 4 * 99 + i % 37 / 6) % 2 == 0; });
  const Proximity found = proximity(marks);
  const Marks wider = dilated(marks);
  for (std::size_t i = 0; i < marks.cells(); ++i) {
    double least = kFarAway;
    const Place here = place_of(marks.size(), i);
    for (const std::size_t mark : marked_cells(marks))
      least = std::min(least, std::hypot(place_of(marks.size(), mark).x - here.x,
                                         place_of(marks.size(), mark).y - here.y));
    EXPECT_NEAR(found.distance[i], least, 1e-5);
    EXPECT_EQ(wider[i] != 0, least < 1.5);
  }
}

}  // namespace
}  // namespace hogback::test
