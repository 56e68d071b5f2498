#include "landform/keep_waters.h"

#include <unordered_map>

#include "core/sort.h"
#include "filter/regions.h"
#include "flow/water.h"

namespace hogback {
namespace {

/// The margins that keep water in place.
struct WaterClearance {
  /// Metres that a shore keeps above its lake. It was chosen by eye.
  static constexpr float kShore = 0.25F;
  /// The least step in height that survives rounding: a few units in a float's last place, or these metres.
  static constexpr float kRelativeStep = 0x1p-21F;
  static constexpr float kMinStep = 1e-4F;
};

float just_above(float height) {
  return height + std::max(std::abs(height) * WaterClearance::kRelativeStep, WaterClearance::kMinStep);
}
float just_below(float height) { return -just_above(-height); }

void keep_lake_shores(const Terrain& terrain, const Field& depth, Field& height) {
  const Field& before = terrain.height();
  for (const std::size_t cell :
       marked_cells(mark_cells(depth.size(), [&](std::size_t i) { return depth[i] > 0; }))) {
    check_cancelled_at(cell);
    // A shore stays above the sill of the outlet, which is at the level of the water.
    const float shore = before[cell] + depth[cell] + WaterClearance::kShore;
    for_neighbours(depth.size(), cell, [&](std::size_t next, std::uint8_t) {
      if (!(depth[next] > 0)) height[next] = std::max(height[next], std::min(before[next], shore));
    });
  }
}

/// The courses of the drawn rivers before the change. Each cell drains to the lowest drawn cell beside it, or
/// into standing water.
class DrawnRivers {
 public:
  DrawnRivers(const Terrain& terrain, const Field& drawn)
      : size_(terrain.size()), water_(water_surface(terrain)) {
    const Field& before = terrain.height();
    cells_ = marked_cells(mark_cells(
        size_, [&](std::size_t i) { return drawn[i] >= 0.5F && is_void(water_[i]) && !is_void(before[i]); }));
    sort_by(cells_, [&](std::size_t cell) { return before[cell]; });
    for (const std::size_t cell : cells_) links_[cell] = {cell, -2 * kMaxHeight};
    for (const std::size_t cell : cells_) {
      Link& link = links_[cell];
      float lowest = before[cell];
      for_neighbours(size_, cell, [&](std::size_t next, std::uint8_t) {
        if (water_[next] <= before[cell]) link.floor = std::max(link.floor, just_above(water_[next]));
        if (!links_.contains(next) || before[next] >= lowest) return;
        lowest = before[next];
        link.receiver = next;
      });
      if (link.receiver != cell) link.floor = std::max(link.floor, just_above(links_[link.receiver].floor));
    }
  }

  /// Lowers each river below its banks and its upstream cells, as far as it can still drain. Then raises any
  /// bank that is still too low.
  void keep(Field& height) const {
    for (std::size_t n = cells_.size(); n-- > 0;) {
      const std::size_t cell = cells_[n];
      const Link& link = links_.at(cell);
      for_banks(cell,
                [&](std::size_t bank) { height[cell] = std::min(height[cell], just_below(height[bank])); });
      height[cell] = std::max(height[cell], link.floor);
      if (link.receiver != cell)
        height[link.receiver] = std::min(height[link.receiver], just_below(height[cell]));
    }
    for (const std::size_t cell : cells_) {
      for_banks(cell,
                [&](std::size_t bank) { height[bank] = std::max(height[bank], just_above(height[cell])); });
    }
  }

 private:
  struct Link {
    std::size_t receiver;
    float floor;  // the least height from which the cell still drains
  };

  template <class Visit>
  void for_banks(std::size_t cell, const Visit& visit) const {
    for_neighbours(size_, cell, [&](std::size_t next, std::uint8_t) {
      if (!links_.contains(next) && is_void(water_[next])) visit(next);
    });
  }

  Size size_;
  Field water_;
  Region cells_;  // sorted from the lowest to the highest
  std::unordered_map<std::size_t, Link> links_;
};

}  // namespace

void keep_waters(const Terrain& terrain, Field& height) {
  if (const Field* depth = terrain.find(kWaterDepth)) keep_lake_shores(terrain, *depth, height);
  if (const Field* drawn = terrain.find(kDrawn)) DrawnRivers(terrain, *drawn).keep(height);
}

}  // namespace hogback
