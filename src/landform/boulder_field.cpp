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

/// The boulder in one square of the lattice, if it has any.
class Boulder {
 public:
  Boulder(const Terrain& terrain, float size, const Varying& density, std::int64_t column, std::int64_t row,
          std::uint64_t seed) {
    const Grid& grid = terrain.grid();
    seed = hash(hash(seed, column), row);
    const float draw = unit_float(seed);
    radius_ = size * (BoulderShape::kLeastRadius + BoulderShape::kRadiusRange * draw * draw * draw);
    if (radius_ < BoulderShape::kLeastRadiusCells * grid.widest_cell()) return;
    const auto within = [&](unsigned shift) {
      return radius_ + (size - 2 * radius_) * static_cast<float>((seed >> shift) & 255U) / 255;
    };
    middle_ = {static_cast<double>(column) * size + within(24), static_cast<double>(row) * size + within(32)};
    const auto x = static_cast<int>(std::lround(middle_.x / grid.cell_x));
    const auto y = static_cast<int>(std::lround(middle_.y / grid.cell_y));
    const Field& land = terrain.height();
    if (!land.contains(x, y) || unit_float(seed >> 40U) >= density[land.index(x, y)]) return;
    foot_ = land(x, y);
    for (unsigned n = 0; n < jitter_.size(); ++n) jitter_[n] = unit_float(hash(seed, n)) - 0.5F;
  }

  /// Its height at a point, or a height below any land where it does not reach.
  [[nodiscard]] float top(Point here) const {
    constexpr float kNone = -2 * kMaxHeight;
    if (is_void(foot_)) return kNone;
    const auto east = static_cast<float>(here.x - middle_.x) / radius_;
    const auto south = static_cast<float>(here.y - middle_.y) / radius_;
    if (east * east + south * south > 1) return kNone;
    float rise = BoulderShape::kHeight + BoulderShape::kHeightRange * jitter_[0] +
                 BoulderShape::kTiltRange * (east * jitter_[1] + south * jitter_[2]);
    Vec3 facing = unit({jitter_[3], 0, jitter_[4]});
    for (unsigned side = 0; side < 5; ++side) {
      rise = std::min(rise, BoulderShape::kSideSlope *
                                (BoulderShape::kSideDistance + BoulderShape::kSideRange * jitter_[5 + side] -
                                 east * facing.x - south * facing.z));
      facing = {BoulderShape::kTurnCos * facing.x - BoulderShape::kTurnSin * facing.z, 0,
                BoulderShape::kTurnSin * facing.x + BoulderShape::kTurnCos * facing.z};
    }
    return foot_ + radius_ * rise;
  }

 private:
  float radius_;
  Point middle_{};
  float foot_ = kVoid;  // void where there is no boulder
  std::array<float, 10> jitter_{};
};

}  // namespace

Field scatter_boulders(const Terrain& terrain, float size, const Varying& density, std::uint64_t seed) {
  const Grid& grid = terrain.grid();
  const Field& land = terrain.height();
  const auto square = [size](double metres) { return static_cast<std::int64_t>(metres / size); };
  Field height(grid.size);
  for_rows(grid.size.height, [&](int y) {
    for (int x = 0; x < grid.size.width;) {
      const std::int64_t column = square(x * grid.cell_x);
      const Boulder boulder(terrain, size, density, column, square(y * grid.cell_y), seed);
      for (; x < grid.size.width && square(x * grid.cell_x) == column; ++x)
        height(x, y) = std::max(
            land(x, y), std::min(boulder.top({x * grid.cell_x, y * grid.cell_y}), land(x, y) + size / 2));
    }
  });
  return height;
}

}  // namespace hogback
