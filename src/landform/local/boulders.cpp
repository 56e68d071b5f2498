#include "landform/local/boulders.h"

#include "core/hash.h"
#include "core/math.h"
#include "kernels/value_runs.h"
#include "landform/local/lattice_value.h"

namespace hogback::local {
namespace {

/// Chosen by eye.
struct BoulderTuning {
  /// The side of each lattice's squares, in metres, and the share of them that hold a boulder at most.
  static constexpr std::array kSquares{19.0F, 8.3F, 3.7F, 1.6F};
  static constexpr std::array kShares{0.1F, 0.2F, 0.35F, 0.5F};
  /// A boulder's radius is between these shares of its square, and its height is this share of its radius.
  static constexpr float kLeastRadius = 0.1F;
  static constexpr float kMostRadius = 0.24F;
  static constexpr float kHeight = 0.75F;
  /// A lattice is left out where its squares are under this many cells.
  static constexpr float kLeastCells = 3;
};

}  // namespace

Plane boulders(const Tile& tile, const Plane& abundance, std::uint64_t seed) {
  using Tuning = BoulderTuning;
  Plane tops = level_plane(0);
  if (std::all_of(abundance.begin(), abundance.end(), [](float value) { return value <= 0; })) return tops;
  for (std::size_t n = 0; n < Tuning::kSquares.size(); ++n) {
    if (Tuning::kSquares[n] < Tuning::kLeastCells * tile.lattice().cell()) break;
    const std::uint64_t bits = hash(hash(seed, "boulders"), n);
    const double turn = 360 * unit_float(bits);
    wide_loop(
        0, kTileCells,
        [square = Tuning::kSquares[n], share = Tuning::kShares[n],
         salt = static_cast<std::uint32_t>(bits >> 32U),
         cosine = static_cast<float>(math::cos_degrees(turn) / Tuning::kSquares[n]),
         sine = static_cast<float>(math::sin_degrees(turn) / Tuning::kSquares[n]), east = tile.east().data(),
         south = tile.south().data(), abundance = abundance.data(), tops = tops.data()](std::size_t i) {
          const float u = east[i] * cosine + south[i] * sine;
          const float v = south[i] * cosine - east[i] * sine;
          const std::uint32_t key = (lattice_key(std::floor(u), 0) ^ lattice_key(std::floor(v), 1)) + salt;
          const auto draw = [key](std::uint32_t which) {
            return lattice_value(key + which * kAxisPrimes[2]);
          };
          const float size = draw(1) * draw(1);
          const float radius = Tuning::kLeastRadius + (Tuning::kMostRadius - Tuning::kLeastRadius) * size;
          const float stray = 0.5F - 1.9F * radius;
          const float x = (u - std::floor(u) - 0.5F - stray * draw(2)) / radius;
          const float y = (v - std::floor(v) - 0.5F - stray * draw(3)) / radius;
          // Three pairs of steep faces, and a tilted top.
          const float a = 0.45F * draw(4);
          const float b = 0.45F * draw(5);
          const float outline =
              std::max(std::max(std::abs(x + a * y), std::abs(y + b * x)), 0.7F * std::abs(x - y) + a * x);
          const float shape = std::min(2.2F * (1 - outline), 1 + a * y - b * x);
          const float present =
              branchless_smoothstep(0, 0.2F * share, share * abundance[i] - std::abs(draw(6)));
          tops[i] = std::max(tops[i], Tuning::kHeight * square * radius * present * shape);
        });
  }
  return tops;
}

}  // namespace hogback::local
