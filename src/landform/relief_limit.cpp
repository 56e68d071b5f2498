#include "landform/relief_limit.h"

#include <fmt/format.h>

#include "core/statistics.h"

namespace hogback {

Field sculpt_within_relief(const Field& height, const Grid& grid, std::string_view key, float length,
                           const std::function<Field(float)>& sculpt, std::vector<std::string>& notes) {
  const Statistics range = statistics(height);
  const float relief = range.max - range.min;
  const float limit = std::max(relief, static_cast<float>(grid.widest_cell()));
  Field made = sculpt(length);
  if (sum_cells(made.cells(), [&](std::size_t i) { return std::abs(made[i] - height[i]) > limit; }) == 0)
    return made;
  const float used = std::min(length, relief);
  notes.push_back(
      fmt::format("a `{}` of {:g} m would move the land by more than its relief, so it and the moves are "
                  "held to {:.4g} m",
                  key, length, relief));
  constexpr float kLeastLength = 0.01F;  // level land has no relief to divide by
  made = sculpt(std::max(used, kLeastLength));
  for_cells(made.cells(), [&](std::size_t i) {
    if (!is_void(height[i])) made[i] = std::clamp(made[i], height[i] - relief, height[i] + relief);
  });
  return made;
}

}  // namespace hogback
