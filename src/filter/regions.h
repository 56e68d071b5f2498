// Cells that are marked: how they join up, and how far away they are.
#pragma once

#include <vector>

#include "core/raster.h"
#include "kernels/routing.h"

namespace hogback {

/// 1 where a cell is marked, and 0 elsewhere.
using Marks = Raster<std::uint8_t>;

template <class Test>
Marks mark_cells(Size size, const Test& test) {
  return map_cells<std::uint8_t>(size, [&](std::size_t i) { return test(i) ? 1 : 0; });
}

/// A column and a row.
struct Place {
  int x;
  int y;
};

inline Place place_of(Size size, std::size_t cell) {
  return {static_cast<int>(cell % size.width), static_cast<int>(cell / size.width)};
}

inline bool on_edge(Size size, std::size_t cell) {
  const auto [x, y] = place_of(size, cell);
  return x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1;
}

/// Calls `visit(neighbour, direction)` for the up to eight cells around `cell`.
template <class Visit>
void for_neighbours(Size size, std::size_t cell, const Visit& visit) {
  const auto [x, y] = place_of(size, cell);
  for (std::uint8_t k = 0; k < 8; ++k) {
    const int u = x + kernels::kStepX[k];
    const int v = y + kernels::kStepY[k];
    if (u >= 0 && v >= 0 && u < size.width && v < size.height)
      visit(static_cast<std::size_t>(v) * size.width + u, k);
  }
}

/// Whether `test(neighbour)` holds for any of them.
template <class Test>
bool touches(Size size, std::size_t cell, const Test& test) {
  bool found = false;
  for_neighbours(size, cell, [&](std::size_t next, std::uint8_t) { found = found || test(next); });
  return found;
}

/// The length in cells of a step in one of the eight directions.
constexpr float step_length(std::uint8_t direction) { return direction % 2 == 0 ? 1 : 1.41421356F; }

using Region = std::vector<std::uint32_t>;

/// The marked cells, in order.
Region marked_cells(const Marks& marks);

/// The groups of marked cells that touch at sides or corners.
std::vector<Region> find_regions(Marks marks);

/// The distance where nothing is marked.
inline constexpr float kFarAway = 1e6F;

struct Proximity {
  Field distance;                 ///< in cells, to the nearest mark
  Raster<std::uint32_t> nearest;  ///< that mark's cell; a cell's own where there is none
};

/// Exact, by the method of Felzenszwalb and Huttenlocher (2012).
Proximity proximity(const Marks& marks);

}  // namespace hogback
