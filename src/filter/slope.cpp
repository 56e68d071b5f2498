#include "filter/slope.h"

#include "core/math.h"
#include "kernels/wide.h"

namespace hogback {

GradientRow::GradientRow(const Field& height, const Grid& grid, int y)
    : east(height.width()), south(height.width()) {
  const int last = height.width() - 1;
  const bool edge = y == 0 || y == height.height() - 1;
  for (int x = 0; x <= last; x += edge ? 1 : std::max(last, 1)) {
    const Gradient gradient = gradient_at(height, grid, x, y);
    east[x] = gradient.x;
    south[x] = gradient.y;
  }
  if (edge) return;
  wide_loop(1, last,
            [above = height.row(y - 1), row = height.row(y), below = height.row(y + 1), across = east.data(),
             down = south.data(), cell_x = static_cast<float>(grid.cell_x),
             cell_y = static_cast<float>(grid.cell_y)](std::size_t x) {
              across[x] = rise_between(row[x - 1], row[x], row[x + 1], cell_x);
              down[x] = rise_between(above[x], row[x], below[x], cell_y);
            });
}

Field steepness(const Field& height, const Grid& grid) {
  Field slope(height.size());
  for_rows(height.height(), [&](int y) {
    const GradientRow up(height, grid, y);
    wide_loop(0, up.east.size(),
              [out = slope.row(y), east = up.east.data(), south = up.south.data()](std::size_t x) {
                out[x] = std::sqrt(east[x] * east[x] + south[x] * south[x]);
              });
  });
  return slope;
}

Field slope_degrees(const Field& height, const Grid& grid) {
  Field slope = steepness(height, grid);
  for_cells_wide(slope.cells(), [rise = slope.data()](std::size_t i) {
    rise[i] = static_cast<float>(math::atan_degrees(rise[i]));
  });
  return slope;
}

}  // namespace hogback
