#include "core/grid.h"

#include <fmt/format.h>

#include <cmath>

#include "core/error.h"

namespace hogback {
namespace {

void check_cells(const Grid& grid) {
  for (const double cell : {grid.cell_x, grid.cell_y}) {
    if (!(cell >= kMinCell && cell <= kMaxCell)) {
      throw InputError(fmt::format("a cell of {:g} m is impossible; a cell is from {:g} to {:g} m wide", cell,
                                   kMinCell, kMaxCell));
    }
  }
}

}  // namespace

Size checked_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide) {
    throw InputError(fmt::format("a size of {} x {} is impossible; a side has from 1 to {} samples", width,
                                 height, kMaxSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Size checked_map_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxMapSide) {
    throw InputError(fmt::format(
        "a size of {} x {} is impossible; a side has from 1 to {} samples, or to {} with a window", width,
        height, kMaxSide, kMaxMapSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Window checked_window(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height) {
  if (std::min(x, y) < 0 || std::max(x, y) >= kMaxMapSide) {
    throw InputError(
        fmt::format("a window cannot start at {},{}; columns and rows count from 0 to at most {}", x, y,
                    kMaxMapSide - 1));
  }
  return {static_cast<int>(x), static_cast<int>(y), checked_size(width, height)};
}

Window Window::grown(int margin, Size whole) const {
  const int west = std::max(x - margin, 0);
  const int north = std::max(y - margin, 0);
  return {west,
          north,
          {std::min(end_x() + margin, whole.width) - west, std::min(end_y() + margin, whole.height) - north}};
}

Window Window::shared_with(const Window& other) const {
  const int west = std::max(x, other.x);
  const int north = std::max(y, other.y);
  const Size both{std::min(end_x(), other.end_x()) - west, std::min(end_y(), other.end_y()) - north};
  return {west, north, std::min(both.width, both.height) > 0 ? both : Size()};
}

std::vector<Window> windows_over(Size whole, Size side) {
  std::vector<Window> windows;
  for (int y = 0; y < whole.height; y += side.height) {
    for (int x = 0; x < whole.width; x += side.width)
      windows.push_back(Window{x, y, side}.shared_with({0, 0, whole}));
  }
  return windows;
}

Window middle_window(Size whole, int side) {
  const Size size{std::min(side, whole.width), std::min(side, whole.height)};
  return {(whole.width - size.width) / 2, (whole.height - size.height) / 2, size};
}

void check_grid(const Grid& grid) {
  checked_size(grid.size.width, grid.size.height);
  check_cells(grid);
}

Grid make_grid(Size size, double extent) {
  Grid grid{.size = checked_map_size(size.width, size.height)};
  grid.cell_x = grid.cell_y = extent / grid.span(size.longer_side());
  check_cells(grid);
  return grid;
}

Grid Grid::part(const Window& window) const {
  if (window.x < 0 || window.y < 0 || window.end_x() > size.width || window.end_y() > size.height) {
    throw InputError(fmt::format("the window {},{},{},{} does not lie inside the land's {} x {} samples",
                                 window.x, window.y, window.size.width, window.size.height, size.width,
                                 size.height));
  }
  if (window.size == size) return *this;
  Grid grid = *this;
  grid.size = window.size;
  grid.placement = {place().x + window.x, place().y + window.y, place().map};
  if (grid.georeference) {
    auto& transform = grid.georeference->transform;
    transform[0] += window.x * transform[1] + window.y * transform[2];
    transform[3] += window.x * transform[4] + window.y * transform[5];
  }
  return grid;
}

Grid Grid::resized(Size samples) const {
  Grid grid = *this;
  grid.size = checked_map_size(samples.width, samples.height);
  if (samples != size) grid.placement.reset();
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
  check_cells(grid);
  return grid;
}

Size Grid::size_for(std::int64_t samples) const {
  const int longer = checked_map_size(samples, samples).width;
  const double scale = static_cast<double>(span(longer)) / span(size.longer_side());
  const auto side = [&](int old) {
    if (old == size.longer_side()) return longer;
    const int scaled = static_cast<int>(std::lround(span(old) * scale)) + (georeference ? 0 : 1);
    return old == 1 ? 1 : std::min(std::max(scaled, 2), longer);
  };
  return {side(size.width), side(size.height)};
}

std::array<double, 6> transform_of(const Grid& grid) {
  if (grid.georeference) return grid.georeference->transform;
  const Placement place = grid.place();
  return {place.x * grid.cell_x, grid.cell_x, 0, (place.map.height - place.y) * grid.cell_y, 0, -grid.cell_y};
}

}  // namespace hogback
