#pragma once

#include "core/raster.h"

namespace hogback {

/// Rise over run toward the east and toward the south.
struct Gradient {
  float x = 0;
  float y = 0;
};

/// Central differences, one-sided beside an edge or a void. Level on a void.
inline Gradient gradient_at(const Field& height, const Grid& grid, int x, int y) {
  const float here = height(x, y);
  if (is_void(here)) return {};
  const auto along = [&](int dx, int dy, double cell) {
    const float back = height.contains(x - dx, y - dy) ? height(x - dx, y - dy) : kVoid;
    const float ahead = height.contains(x + dx, y + dy) ? height(x + dx, y + dy) : kVoid;
    const float rise = (is_void(ahead) ? here : ahead) - (is_void(back) ? here : back);
    return rise / static_cast<float>(is_void(ahead) || is_void(back) ? cell : 2 * cell);
  };
  return {along(1, 0, grid.cell_x), along(0, 1, grid.cell_y)};
}

/// Rise over run along the fall line.
Field steepness(const Field& height, const Grid& grid);

/// The same as an angle.
Field slope_degrees(const Field& height, const Grid& grid);

}  // namespace hogback
