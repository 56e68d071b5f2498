#pragma once

#include "core/raster.h"

namespace hogback {

/// Rise over run toward the east and toward the south.
struct Gradient {
  float x = 0;
  float y = 0;
};

/// The rise over run at the middle of three samples that lie `cell` apart. Any may be void.
inline float rise_between(float back, float here, float ahead, float cell) {
  const float rise = (is_void(ahead) ? here : ahead) - (is_void(back) ? here : back);
  const float slope = rise / (is_void(ahead - back) ? cell : 2 * cell);
  return is_void(here) ? 0 : slope;
}

/// Returns the gradient by central differences, or one-sided ones beside an edge or a void. It is 0 on a
/// void.
inline Gradient gradient_at(const Field& height, const Grid& grid, int x, int y) {
  const auto at = [&](int u, int v) { return height.contains(u, v) ? height(u, v) : kVoid; };
  return {rise_between(at(x - 1, y), height(x, y), at(x + 1, y), static_cast<float>(grid.cell_x)),
          rise_between(at(x, y - 1), height(x, y), at(x, y + 1), static_cast<float>(grid.cell_y))};
}

/// The values of gradient_at for a whole row, computed many times faster than one by one.
struct GradientRow {
  GradientRow(const Field& height, const Grid& grid, int y);
  Buffer<float> east;
  Buffer<float> south;
};

/// Returns each cell's slope in its steepest direction, as rise over run.
Field steepness(const Field& height, const Grid& grid);

/// Returns each cell's slope in its steepest direction, in degrees.
Field slope_degrees(const Field& height, const Grid& grid);

}  // namespace hogback
