#include "filter/slope.h"

#include "core/math.h"

namespace hogback {

Field steepness(const Field& height, const Grid& grid) {
  return map_points(height.size(), [&](int x, int y) {
    const Gradient gradient = gradient_at(height, grid, x, y);
    return std::sqrt(gradient.x * gradient.x + gradient.y * gradient.y);
  });
}

Field slope_degrees(const Field& height, const Grid& grid) {
  Field slope = steepness(height, grid);
  for_cells(slope.cells(),
            [&](std::size_t i) { slope[i] = static_cast<float>(math::atan_degrees(slope[i])); });
  return slope;
}

}  // namespace hogback
