#include "landform/bank_seams.h"

#include <queue>

#include "core/math.h"
#include "core/statistics.h"
#include "filter/regions.h"
#include "filter/slope.h"

namespace hogback {
namespace {

/// The constants of `mend_bank_seams`, chosen by eye. Slopes are rise over run.
struct SeamTuning {
  /// A step is a wall if it is this many times steeper than a bank.
  static constexpr float kWallSteepness = 2;
  /// Banks cannot be gentler than the floor that they follow, whose slope is taken at this quantile.
  static constexpr double kFloorSlopeQuantile = 0.9;
  /// The ground may fall away from a floor at this slope, or the bank's if that is more.
  static constexpr float kShoulderSlope = 1;
};

/// A bank that spreads from the foot of a wall, and the height that it has reached at `cell`.
struct SpreadingBank {
  float height;
  std::uint32_t cell;
  std::uint32_t foot;
  float foot_height;
  float slope;

  bool operator>(const SpreadingBank& other) const {
    return std::tie(height, cell, foot, slope) > std::tie(other.height, other.cell, other.foot, other.slope);
  }
};

/// Mends cuttings where `sign` is 1. At -1 all heights are turned over, which mends embankments.
void spread_banks(const Grid& grid, const Field& old, const Floor& floor, float slope, float sign,
                  Field& shaped) {
  const Size size = grid.size;
  const float margin = floor_margin(grid);
  const auto apart = [&](std::size_t a, std::size_t b) {
    const double east = (place_of(size, a).x - place_of(size, b).x) * grid.cell_x;
    const double south = (place_of(size, a).y - place_of(size, b).y) * grid.cell_y;
    return static_cast<float>(std::sqrt(east * east + south * south));
  };
  const auto is_wall = [&](std::size_t foot, std::size_t top) {
    const float jump = sign * (floor.height[top] - floor.height[foot]);
    const float step = sign * (shaped[top] - shaped[foot]);
    const float made = step - std::max(sign * (old[top] - old[foot]), 0.0F);
    return made > 0 && floor.distance[top] > margin &&
           std::min(jump, made) > SeamTuning::kWallSteepness * slope * apart(foot, top);
  };
  const Region feet = marked_cells(mark_cells(size, [&](std::size_t i) {
    return sign * shaped[i] < sign * old[i] && floor.distance[i] > margin &&
           touches(size, i, [&](std::size_t top) { return is_wall(i, top); });
  }));

  std::priority_queue<SpreadingBank, std::vector<SpreadingBank>, std::greater<>> front;
  for (const std::uint32_t foot : feet) {
    const float height = sign * shaped[foot];
    // Between the legs of a hairpin, the bank must be steep enough to reach the upper one.
    float needed = slope;
    for_neighbours(size, foot, [&](std::size_t top, std::uint8_t) {
      if (!is_wall(foot, top)) return;
      needed = std::max(
          needed, (sign * floor.height[top] - height) / (floor.distance[top] - margin + apart(foot, top)));
    });
    front.push({height, foot, foot, height, needed});
  }
  while (!front.empty()) {
    check_cancelled();
    const SpreadingBank bank = front.top();
    front.pop();
    if (bank.height > sign * shaped[bank.cell]) continue;
    for_neighbours(size, bank.cell, [&](std::size_t next, std::uint8_t) {
      const float beside = floor.distance[next] - margin;
      const float shoulder =
          sign * floor.height[next] - std::max(bank.slope, SeamTuning::kShoulderSlope) * beside;
      const float height = std::max(bank.foot_height + bank.slope * apart(bank.foot, next), shoulder);
      if (beside <= 0 || !(height < sign * shaped[next])) return;
      shaped[next] = sign * height;
      front.push({height, static_cast<std::uint32_t>(next), bank.foot, bank.foot_height, bank.slope});
    });
  }
}

}  // namespace

void mend_bank_seams(const Grid& grid, const Field& old, const Floor& floor, const Banks& banks,
                     Field& shaped) {
  const float floor_slope = sampled_quantile(grid.size, SeamTuning::kFloorSlopeQuantile, [&](std::size_t i) {
    if (floor.distance[i] > 0) return kVoid;
    const Gradient rise = gradient_at(floor.height, grid, place_of(grid.size, i).x, place_of(grid.size, i).y);
    return std::sqrt(rise.x * rise.x + rise.y * rise.y);
  });
  const float slope = std::max(static_cast<float>(math::tan_degrees(banks.angle)), floor_slope);
  spread_banks(grid, old, floor, slope, 1, shaped);
  if (banks.fill) spread_banks(grid, old, floor, slope, -1, shaped);
}

}  // namespace hogback
