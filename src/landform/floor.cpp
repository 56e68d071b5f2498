#include "landform/floor.h"

#include <fmt/format.h>

#include "core/math.h"
#include "landform/bank_seams.h"

namespace hogback {

Field wash_from(const Field& distance, const Field& height) {
  return map_cells(height.size(),
                   [&](std::size_t i) { return distance[i] <= 0 && !is_void(height[i]) ? 1.0F : 0.0F; });
}

std::optional<float> bank_reach(const Grid& grid, std::optional<float> asked) {
  if (!asked) return std::nullopt;
  return std::max(*asked, FloorMargin::kLeastReach * floor_margin(grid));
}

std::optional<std::string> note_on_short_reach(const Banks& banks, float deepest) {
  constexpr double kCliffAngle = 45;
  const double slope = math::tan_degrees(std::max(banks.angle, kCliffAngle));
  if (!banks.reach || deepest <= slope * *banks.reach) return std::nullopt;
  return fmt::format(
      "the land moves by up to {:.0f} m within a reach of {:.0f} m, so some banks are cliffs; give a `reach` "
      "of {:.0f} or more",
      deepest, *banks.reach, std::ceil(deepest / slope));
}

void lay_floor(Terrain& terrain, Floor floor, const Banks& banks) {
  const Size size = terrain.size();
  const float margin = floor_margin(terrain.grid());
  const auto steepest = static_cast<float>(math::tan_degrees(banks.angle));
  const Field& old = terrain.height();
  const Field* old_distance = terrain.find(kWashDistance);
  const Field* old_floor = terrain.find(kWashHeight);
  const Field* old_protect = terrain.find(kProtect);
  Field height = map_cells(size, [&](std::size_t i) {
    const float reach = std::max(floor.distance[i] - margin, 0.0F) * steepest;
    return banked(old[i], floor.height[i], reach, banks.fill);
  });
  mend_bank_seams(terrain.grid(), old, floor, banks, height);
  if (banks.reach) {
    for_cells(size.cells(), [&](std::size_t i) {
      height[i] = within_reach(old[i], height[i], std::max(floor.distance[i] - margin, 0.0F),
                               *banks.reach - margin, steepest);
    });
  }
  Field protect = map_cells(size, [&](std::size_t i) {
    return std::max(floor_protection(banks, margin, floor.distance[i]),
                    old_protect != nullptr ? (*old_protect)[i] : 0);
  });
  for_cells(size.cells(), [&](std::size_t i) {
    if (floor.distance[i] <= margin) {
      floor.height[i] = height[i];
    } else if (old_distance != nullptr && old_floor != nullptr && (*old_distance)[i] < floor.distance[i]) {
      floor.height[i] = (*old_floor)[i];
    }
    if (old_distance != nullptr) floor.distance[i] = std::min(floor.distance[i], (*old_distance)[i]);
  });
  terrain.set(kWash, wash_from(floor.distance, old));
  terrain.set(kHeight, std::move(height));
  terrain.set(kProtect, std::move(protect));
  terrain.set(kWashDistance, std::move(floor.distance));
  terrain.set(kWashHeight, std::move(floor.height));
}

}  // namespace hogback
