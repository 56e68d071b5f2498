// Each kernel against a plain scalar version, on every instruction set.

#include "core/padded.h"
#include "kernels/drops.h"
#include "kernels/hillslope.h"
#include "kernels/noise.h"
#include "kernels/routing.h"
#include "kernels/rows.h"
#include "landform/rainfall.h"
#include "support.h"

namespace hogback::test {
namespace {

using namespace kernels;

TEST(Kernels, PowerMatchesTheCLibrary) {
  on_every_target([] {
    for (const float exponent : {-0.45F, 0.3F, 0.5F, 1.0F, 1.4F, 2.0F}) {
      std::vector<float> bases;
      for (int i = -40; i < 97; ++i) bases.push_back(std::exp(0.23F * static_cast<float>(i)));
      std::vector<float> values = bases;
      raise_to_power(values.data(), values.size(), exponent);
      for (std::size_t i = 0; i < bases.size(); ++i)
        ASSERT_NEAR(values[i] / std::pow(bases[i], exponent), 1, 5e-6);
    }
  });
}

TEST(Kernels, ReceiversAreTheSteepestNeighboursAndDonorsTheirReverse) {
  const Field height = hills({75, 5}).height();
  const Offsets offsets = neighbour_offsets(75);
  const Descent descent{offsets, {1, 0.7F, 1, 0.7F, 1, 0.7F, 1, 0.7F}, 0, 0};
  std::vector<std::uint8_t> expected(height.cells(), kNoReceiver);
  std::vector<std::uint8_t> expected_donors(height.cells());
  for (std::size_t i = 151; i < 224; ++i) {
    float steepest = 0;
    for (std::uint8_t k = 0; k < 8; ++k) {
      const float slope = (height[i] - height[i + offsets[k]]) * descent.inverse_distance[k];
      if (slope > steepest) std::tie(steepest, expected[i]) = std::pair(slope, k);
    }
    if (expected[i] != kNoReceiver) expected_donors[i + offsets[expected[i]]] |= 1U << (expected[i] + 4U) % 8;
  }
  on_every_target([&] {
    std::vector<std::uint8_t> receivers(height.cells() + 152, kNoReceiver);
    std::vector<std::uint8_t> donors(height.cells());
    find_receivers(descent, height.data(), 151, 224, &receivers[76]);
    find_donors(offsets, &receivers[76], 0, height.cells(), donors.data());
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), &receivers[76]));
    EXPECT_EQ(donors, expected_donors);
  });
}

TEST(Kernels, CreepSolvesTheImplicitEquation) {
  const Field before = hills({19, 12}).height();
  const Field rate =
      land_from(before.size(), 1, [](int x, int y) { return 0.3 * ((x + 2 * y) % 7); }).height();
  on_every_target([&] {
    Field after = before;
    std::vector<float> scratch(2 * before.cells());
    creep_columns({after.data(), rate.data(), 19, 19, 12, 1}, scratch.data());
    for (int x = 0; x < 19; ++x) {
      EXPECT_EQ(after(x, 0), before(x, 0));
      for (int y = 1; y < 11; ++y) {
        const auto flux = [&](int v) {
          return std::min(rate(x, y), rate(x, v)) * (after(x, v) - after(x, y));
        };
        ASSERT_NEAR(after(x, y) - before(x, y), flux(y - 1) + flux(y + 1), 2e-4);
      }
    }
  });
}

TEST(Kernels, SlidingFollowsItsFormula) {
  const Terrain land = hills({39, 3});
  const Field& h = land.height();
  const Field talus(h.size(), 0.1F);
  const Field mobility(h.size(), 1.0F);
  on_every_target([&] {
    std::vector<float> out(37);
    EXPECT_TRUE(slide_row({&h(1, 1), &talus(1, 1), &mobility(1, 1), nullptr, 39, 37, 30, 30}, out.data()));
    for (int x = 1; x <= 37; ++x) {
      double expected = h(x, 1);
      for_neighbours(h, x, 1, [&](int u, int v, double run) {
        const int dx = std::abs(v - 1);
        const int dy = std::abs(u - x);
        const double rise = h(u, v) - h(x, 1);
        const double tilt = run > 1 ? 0
                                    : std::max(std::abs(h(x + dx, 1 + dy) - h(x - dx, 1 - dy)),
                                               std::abs(h(u + dx, v + dy) - h(u - dx, v - dy))) /
                                          2;
        expected += (run > 1 ? 0.06 : 0.19) * rise * std::max(1 - 3 * run / std::hypot(rise, tilt), 0.0);
      });
      ASSERT_NEAR(out[x - 1], expected, 1e-4);
    }
  });
}

TEST(Kernels, NoiseIsSmoothCentredAndZeroOnItsLattice) {
  const std::array octave{Octave{1, 0, 0, 0, 1, 7}};
  const Field x = land_from({20001, 1}, 1, [](int i, int) { return i * 0.01 - 100; }).height();
  const Field y = land_from({20001, 1}, 1, [](int i, int) { return i * 0.003 - 30; }).height();
  on_every_target([&] {
    for (const NoiseBasis basis : {NoiseBasis::perlin, NoiseBasis::simplex}) {
      Field out(x.size());
      fractal_noise(basis, false, octave, x.data(), y.data(), out.cells(), out.data());
      EXPECT_EQ(out[10000], 0);
      EXPECT_NEAR(total(out) / 20001, 0, 0.05);
      EXPECT_THAT(largest_difference(out, Field(x.size(), 0.0F)), AllOf(testing::Gt(0.5), testing::Lt(1.5)));
      for (std::size_t i = 1; i < out.cells(); ++i) ASSERT_NEAR(out[i], out[i - 1], 0.08);
    }
  });
}

/// Beyer's method for one drop, written for clarity.
void plain_drop(Field& h, const DropLaw& law, float radius, Drop drop) {
  const auto corners = [](float x, float y, const auto& visit) {
    const float u = x - std::floor(x);
    const float v = y - std::floor(y);
    for (const int j : {0, 1}) {
      for (const int i : {0, 1}) {
        const float across = i == 1 ? u : 1 - u;
        const float down = j == 1 ? v : 1 - v;
        visit(static_cast<int>(x) + i, static_cast<int>(y) + j, across * down, i == 1 ? down : -down,
              j == 1 ? across : -across);
      }
    }
  };
  for (int step = 0; step < static_cast<int>(law.lifetime); ++step) {
    float here = 0;
    float ahead = 0;
    float dx = drop.heading_x * law.inertia;
    float dy = drop.heading_y * law.inertia;
    corners(drop.x, drop.y, [&](int x, int y, float weight, float east, float south) {
      here += h(x, y) * weight;
      dx -= h(x, y) * east * law.pull;
      dy -= h(x, y) * south * law.pull;
    });
    drop.heading_x = dx / std::hypot(dx, dy);
    drop.heading_y = dy / std::hypot(dx, dy);
    corners(drop.x + drop.heading_x, drop.y + drop.heading_y,
            [&](int x, int y, float weight, float, float) { ahead += h(x, y) * weight; });
    const float fall = here - ahead;
    const float capacity = std::max(fall, law.min_fall) * drop.speed * drop.water * law.capacity;
    const auto move = [&](float& cell, float to) { drop.load += std::exchange(cell, to) - to; };
    if (fall < 0 || drop.load > capacity) {
      const float amount = fall < 0 ? std::min(-fall, drop.load) : (drop.load - capacity) * law.deposition;
      const float ceiling = fall < 0 ? ahead : std::max(here, drop.behind);
      corners(drop.x, drop.y, [&](int x, int y, float weight, float, float) {
        if (h(x, y) < ceiling) move(h(x, y), std::min(h(x, y) + amount * weight, ceiling));
      });
    } else {
      const Field brush =
          land_from(h.size(), 1, [&](int x, int y) {
            return std::max(radius - std::hypot(x - std::lround(drop.x), y - std::lround(drop.y)), 0.0);
          }).height();
      const auto amount =
          static_cast<float>(std::min((capacity - drop.load) * law.erosion, fall) / total(brush));
      for (std::size_t i = 0; i < h.cells(); ++i) {
        if (h[i] > ahead) move(h[i], std::max(h[i] - amount * brush[i], ahead));
      }
    }
    drop.x += drop.heading_x;
    drop.y += drop.heading_y;
    drop.behind = here;
    drop.speed = std::sqrt(drop.speed * drop.speed + fall * law.gravity);
    drop.water *= law.retention;
  }
}

TEST(Kernels, ADropFollowsThePlainLaw) {
  const Field bowl = land_from({48, 48}, 1, [](int x, int y) {
                       return 0.02 * (x - 24) * (x - 24) + 0.05 * (y - 26) * (y - 26);
                     }).height();
  const DropLaw law{1, 1, 0.1F, 0.05F, 0.1F, 4, 0.01F, 0.3F, 0.3F, 0.98F, 24, false, 0, 1};
  const std::array drops{Drop{.x = 12.3F, .y = 15.6F}};
  for (const float radius : {2.0F, 3.0F, 5.5F}) {
    Field expected = bowl;
    plain_drop(expected, law, radius, drops[0]);
    on_every_target([&] {
      Padded height(bowl, kDropFrame, -1e30F);
      std::vector<Drop> handed_on;
      const Box map{0, 0, 47, 47};
      const DropLedger ledger =
          run_drops(law, make_brush(radius, law), {height.row(0), nullptr, nullptr, height.stride(), map},
                    map, drops, handed_on);
      Field after(bowl.size());
      height.copy_to(after);
      EXPECT_GT(ledger.deposited, 0.1);
      EXPECT_LT(largest_difference(after, expected), 1e-3);
    });
  }
}

}  // namespace
}  // namespace hogback::test
