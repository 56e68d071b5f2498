// Binary masks: neighbours, connected components, flood fill and the distance transform.
#pragma once

#include <cstring>
#include <vector>

#include "core/raster.h"
#include "kernels/routing.h"

namespace hogback {

/// 1 where a cell is marked, and 0 elsewhere.
using Marks = Raster<std::uint8_t>;

template <class Test>
Marks mark_cells(Size size, const Test& test) {
  Marks marks(size);
  for_blocks(size.cells(), kBlockCells, [&](std::size_t begin, std::size_t end) {
    // Results go to a local array first. A byte store through a pointer could alias anything that the test
    // reads, which would prevent vectorisation.
    std::array<std::uint8_t, kBlockCells> block;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = begin; i < end; ++i) block[i - begin] = test(i) ? 1 : 0;
    std::copy_n(block.begin(), end - begin, marks.data() + begin);
  });
  return marks;
}

/// A column and a row.
struct Place {
  int x;
  int y;
};

inline Place place_of(Size size, std::size_t cell) {
  const auto index = static_cast<std::uint32_t>(cell);  // every grid fits, and it divides faster
  const auto width = static_cast<std::uint32_t>(size.width);
  return {static_cast<int>(index % width), static_cast<int>(index / width)};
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

/// Returns a mask in which bit k is set if `test(neighbour)` holds for the neighbour in direction k.
template <class Test>
unsigned neighbour_bits(Size size, std::size_t cell, const Test& test) {
  unsigned bits = 0;
  for_neighbours(size, cell, [&](std::size_t next, std::uint8_t k) { bits |= test(next) ? 1U << k : 0; });
  return bits;
}

/// Returns whether `test(neighbour)` holds for any of the up to eight cells around `cell`.
template <class Test>
bool touches(Size size, std::size_t cell, const Test& test) {
  bool found = false;
  for_neighbours(size, cell, [&](std::size_t next, std::uint8_t) { found = found || test(next); });
  return found;
}

/// The length in cells of a step in one of the eight directions.
constexpr float step_length(std::uint8_t direction) { return direction % 2 == 0 ? 1 : 1.41421356F; }

/// A list of cells, as indices into a raster.
using Region = std::vector<std::uint32_t>;

/// Concatenates lists in order, such as those that the tasks of a parallel loop made separately.
Region joined(const std::vector<Region>& parts);

/// Calls `visit(k)`, in order, for every k where `bytes[k]` is `wanted`. It is fastest when matches are rare.
template <class Visit>
void for_bytes(const std::uint8_t* bytes, std::size_t count, std::uint8_t wanted, const Visit& visit) {
  for (std::size_t k = 0; k < count; ++k) {
    if (bytes[k] != wanted) {
      const void* found = std::memchr(bytes + k, wanted, count - k);
      if (found == nullptr) return;
      k = static_cast<const std::uint8_t*>(found) - bytes;
    }
    visit(k);
  }
}

/// The marked cells, and the up to eight around each.
Marks dilated(const Marks& marks);

/// The marked cells, in order.
Region marked_cells(const Marks& marks);

/// Returns the connected components: the groups of marked cells that touch at sides or corners.
std::vector<Region> find_regions(Marks marks);

/// Changes the mark from 1 to 2 on every cell that is connected to the map's edge through marked cells.
void flood_from_edge(Marks& marks);

/// The distance that `proximity` reports when no cell is marked.
inline constexpr float kFarAway = 1e6F;

struct Proximity {
  Field distance;                 ///< in cells, to the nearest mark
  Raster<std::uint32_t> nearest;  ///< the index of that mark, or the cell's own index if nothing is marked
};

/// Computes the exact Euclidean distance transform, by the method of Felzenszwalb and Huttenlocher (2012).
/// `aspect` is a cell's length from north to south over its width, and distances are counted in widths.
Proximity proximity(const Marks& marks, double aspect = 1);

}  // namespace hogback
