#include "landform/boulder_field.h"

#include "core/hash.h"
#include "core/parameter.h"
#include "core/vec3.h"

namespace hogback {
namespace {

/// The form of a block. Lengths are in its radii unless stated. Except for the turn, the values were chosen
/// by eye.
struct BoulderShape {
  /// The radius, as a share of the square's side. The draw is cubed, so that most blocks are small.
  static constexpr float kLeastRadius = 0.19F;
  static constexpr float kRadiusRange = 0.31F;
  /// Blocks with a smaller radius in cells are left out.
  static constexpr double kLeastRadiusCells = 1.5;
  /// The mean height of the top, and the ranges of its height and its slope.
  static constexpr float kHeight = 0.62F;
  static constexpr float kHeightRange = 0.4F;
  static constexpr float kTiltRange = 0.8F;
  /// The rise over run of a side, its mean distance from the middle, and the range of that distance.
  static constexpr float kSideSlope = 3.5F;
  static constexpr float kSideDistance = 0.72F;
  static constexpr float kSideRange = 0.3F;
  /// The cosine and sine of a fifth of a turn, from one side to the next.
  static constexpr float kTurnCos = 0.309F;
  static constexpr float kTurnSin = 0.951F;
};

/// The height at `here` of the boulder in a square, or a height below any land where there is none.
float boulder_top(const Terrain& terrain, float size, const Varying& density, std::int64_t column,
                  std::int64_t row, Point here, std::uint64_t seed) {
  constexpr float kNone = -2 * kMaxHeight;
  const Grid& grid = terrain.grid();
  seed = hash(hash(seed, column), row);
  const float draw = unit_float(seed);
  const float radius = size * (BoulderShape::kLeastRadius + BoulderShape::kRadiusRange * draw * draw * draw);
  const auto within = [&](unsigned shift) {
    return radius + (size - 2 * radius) * static_cast<float>((seed >> shift) & 255U) / 255;
  };
  const Point middle{static_cast<double>(column) * size + within(24),
                     static_cast<double>(row) * size + within(32)};
  const auto east = static_cast<float>(here.x - middle.x) / radius;
  const auto south = static_cast<float>(here.y - middle.y) / radius;
  if (east * east + south * south > 1 || radius < BoulderShape::kLeastRadiusCells * grid.widest_cell())
    return kNone;
  const auto x = static_cast<int>(std::lround(middle.x / grid.cell_x));
  const auto y = static_cast<int>(std::lround(middle.y / grid.cell_y));
  const Field& land = terrain.height();
  if (!land.contains(x, y) || is_void(land(x, y)) || unit_float(seed >> 40U) >= density[land.index(x, y)])
    return kNone;
  const auto jitter = [&](unsigned shift) { return unit_float(hash(seed, shift)) - 0.5F; };
  float rise = BoulderShape::kHeight + BoulderShape::kHeightRange * jitter(0) +
               BoulderShape::kTiltRange * (east * jitter(1) + south * jitter(2));
  Vec3 facing = unit({jitter(3), 0, jitter(4)});
  for (unsigned side = 0; side < 5; ++side) {
    rise = std::min(rise, BoulderShape::kSideSlope *
                              (BoulderShape::kSideDistance + BoulderShape::kSideRange * jitter(5 + side) -
                               east * facing.x - south * facing.z));
    facing = {BoulderShape::kTurnCos * facing.x - BoulderShape::kTurnSin * facing.z, 0,
              BoulderShape::kTurnSin * facing.x + BoulderShape::kTurnCos * facing.z};
  }
  return land(x, y) + radius * rise;
}

}  // namespace

Field scatter_boulders(const Terrain& terrain, float size, const Varying& density, std::uint64_t seed) {
  const Grid& grid = terrain.grid();
  const Field& land = terrain.height();
  return map_points(grid.size, [&](int x, int y) {
    const Point here{x * grid.cell_x, y * grid.cell_y};
    const float stone = boulder_top(terrain, size, density, static_cast<std::int64_t>(here.x / size),
                                    static_cast<std::int64_t>(here.y / size), here, seed);
    return std::max(land(x, y), std::min(stone, land(x, y) + size / 2));
  });
}

}  // namespace hogback
