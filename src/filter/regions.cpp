#include "filter/regions.h"

namespace hogback {
namespace {

constexpr std::uint32_t kNoRow = 1U << 20U;

/// For each cell, the row of the nearest mark in its column.
Raster<std::uint32_t> nearest_rows(const Marks& marks) {
  Raster<std::uint32_t> rows(marks.size());
  for_blocks(marks.width(), 256, [&](std::size_t begin, std::size_t end) {
    for (int y = 0; y < marks.height(); ++y) {
      std::uint32_t* row = rows.row(y);
      const std::uint32_t* above = y > 0 ? rows.row(y - 1) : nullptr;
      for (std::size_t x = begin; x < end; ++x)
        row[x] = marks.row(y)[x] != 0 ? y : above != nullptr ? above[x] : kNoRow;
    }
    for (int y = marks.height() - 2; y >= 0; --y) {
      std::uint32_t* row = rows.row(y);
      const std::uint32_t* below = rows.row(y + 1);
      for (std::size_t x = begin; x < end; ++x) {
        if (std::abs(static_cast<int>(below[x]) - y) < std::abs(static_cast<int>(row[x]) - y))
          row[x] = below[x];
      }
    }
  });
  return rows;
}

}  // namespace

Region marked_cells(const Marks& marks) {
  Region cells;
  for (std::uint32_t cell = 0; cell < marks.cells(); ++cell) {
    if (marks[cell] != 0) cells.push_back(cell);
  }
  return cells;
}

std::vector<Region> find_regions(Marks marks) {
  std::vector<Region> regions;
  for (std::uint32_t start = 0; start < marks.cells(); ++start) {
    if (marks[start] == 0) continue;
    marks[start] = 0;
    Region& region = regions.emplace_back(1, start);
    for (std::size_t n = 0; n < region.size(); ++n) {
      for_neighbours(marks.size(), region[n], [&](std::size_t next, std::uint8_t) {
        if (marks[next] == 0) return;
        marks[next] = 0;
        region.push_back(static_cast<std::uint32_t>(next));
      });
    }
  }
  return regions;
}

Proximity proximity(const Marks& marks) {
  Proximity found{Field(marks.size()), nearest_rows(marks)};
  const int width = marks.width();
  for_rows(marks.height(), [&](int y) {
    // Each column's mark gives a parabola of squared distances; these are the ones that are ever lowest.
    struct Parabola {
      int column;
      int row;
      double offset;
      double from;
    };
    std::vector<Parabola> lowest;
    for (int x = 0; x < width; ++x) {
      if (found.nearest(x, y) == kNoRow) continue;
      const auto row = static_cast<int>(found.nearest(x, y));
      Parabola next{x, row, static_cast<double>(row - y) * (row - y) + static_cast<double>(x) * x, -1e30};
      for (; !lowest.empty(); lowest.pop_back()) {
        next.from = (next.offset - lowest.back().offset) / (2 * (x - lowest.back().column));
        if (next.from > lowest.back().from) break;
      }
      lowest.push_back(next);
    }
    std::size_t k = 0;
    for (int x = 0; x < width; ++x) {
      while (k + 1 < lowest.size() && lowest[k + 1].from < x) ++k;
      const Place mark = lowest.empty() ? Place{x, y} : Place{lowest[k].column, lowest[k].row};
      const auto east = static_cast<float>(mark.x - x);
      const auto south = static_cast<float>(mark.y - y);
      found.distance(x, y) = lowest.empty() ? kFarAway : std::sqrt(east * east + south * south);
      found.nearest(x, y) = static_cast<std::uint32_t>(marks.index(mark.x, mark.y));
    }
  });
  return found;
}

}  // namespace hogback
