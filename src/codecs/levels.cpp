#include "codecs/levels.h"

#include <fmt/format.h>

#include "core/statistics.h"

namespace hogback {

Range own_range(const Field& height) {
  const Statistics found = statistics(height);
  return own_range(Range{found.min, found.max});
}

Range own_range(Range heights) {
  return {heights.low, heights.high > heights.low ? heights.high : heights.low + 1};
}

Levels to_levels(const Field& height, Range range, double top, std::vector<std::string>& warnings) {
  const double steps = top / (range.high - range.low);
  const auto level = [&](std::size_t i) {
    return is_void(height[i]) ? 0 : (height[i] - range.low) * steps + 0.5;
  };
  const double clamped =
      sum_cells(height.cells(), [&](std::size_t i) { return level(i) < 0 || level(i) >= top + 1; });
  if (clamped > 0) {
    warnings.push_back(fmt::format("{} heights lay outside {:g} to {:g} m and were clamped", clamped,
                                   range.low, range.high));
  }
  return map_cells<std::uint16_t>(height.size(), [&](std::size_t i) {
    return static_cast<std::uint16_t>(std::clamp(level(i), 0.0, 65535.0));
  });
}

}  // namespace hogback
