#include "core/grid.h"

#include <fmt/format.h>

#include <cmath>

#include "core/error.h"

namespace hogback {

Size checked_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide) {
    throw InputError(fmt::format("a size of {} x {} is impossible; a side has from 1 to {} samples", width,
                                 height, kMaxSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

void check_grid(const Grid& grid) {
  checked_size(grid.size.width, grid.size.height);
  for (const double cell : {grid.cell_x, grid.cell_y}) {
    if (!(cell >= kMinCell && cell <= kMaxCell)) {
      throw InputError(fmt::format("a cell of {:g} m is impossible; a cell is from {:g} to {:g} m wide", cell,
                                   kMinCell, kMaxCell));
    }
  }
}

Grid make_grid(Size size, double extent) {
  Grid grid{.size = size};
  grid.cell_x = grid.cell_y = extent / grid.span(size.longer_side());
  check_grid(grid);
  return grid;
}

Grid Grid::resized(Size samples) const {
  Grid grid = *this;
  grid.size = checked_size(samples.width, samples.height);
  const double across = static_cast<double>(span(size.width)) / span(samples.width);
  const double down = static_cast<double>(span(size.height)) / span(samples.height);
  grid.cell_x *= across;
  grid.cell_y *= down;
  if (grid.georeference) {
    auto& transform = grid.georeference->transform;
    transform[1] *= across;
    transform[4] *= across;
    transform[2] *= down;
    transform[5] *= down;
  }
  check_grid(grid);
  return grid;
}

Size Grid::size_for(std::int64_t samples) const {
  const int longer = checked_size(samples, samples).width;
  const double scale = static_cast<double>(span(longer)) / span(size.longer_side());
  const auto side = [&](int old) {
    if (old == size.longer_side()) return longer;
    const int scaled = static_cast<int>(std::lround(span(old) * scale)) + (georeference ? 0 : 1);
    return old == 1 ? 1 : std::min(std::max(scaled, 2), longer);
  };
  return {side(size.width), side(size.height)};
}

}  // namespace hogback
