#include "filter/regions.h"

#include "kernels/wide.h"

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

Region joined(const std::vector<Region>& parts) {
  Region all;
  for (const Region& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Marks dilated(const Marks& marks) {
  Marks wider(marks.size());
  const int width = marks.width();
  for_rows(marks.height(), [&](int y) {
    std::vector<std::uint8_t> columns(width + 2);
    wide_loop(0, width,
              [out = columns.data() + 1, above = marks.row(std::max(y - 1, 0)), here = marks.row(y),
               below = marks.row(std::min(y + 1, marks.height() - 1))](std::size_t x) {
                out[x] = above[x] | here[x] | below[x];
              });
    wide_loop(0, width, [out = wider.row(y), in = columns.data()](std::size_t x) {
      out[x] = in[x] | in[x + 1] | in[x + 2];
    });
  });
  return wider;
}

Region marked_cells(const Marks& marks) {
  Region cells;
  for_bytes(marks.data(), marks.cells(), 1,
            [&](std::size_t cell) { cells.push_back(static_cast<std::uint32_t>(cell)); });
  return cells;
}

std::vector<Region> find_regions(Marks marks) {
  std::vector<Region> regions;
  for_bytes(marks.data(), marks.cells(), 1, [&](std::size_t start) {
    marks[start] = 0;
    Region& region = regions.emplace_back(1, static_cast<std::uint32_t>(start));
    for (std::size_t n = 0; n < region.size(); ++n) {
      if (n % kBlockCells == 0) check_cancelled();
      for_neighbours(marks.size(), region[n], [&](std::size_t next, std::uint8_t) {
        if (marks[next] == 0) return;
        marks[next] = 0;
        region.push_back(static_cast<std::uint32_t>(next));
      });
    }
  });
  return regions;
}

// This is a scanline flood fill, which fills a run of a row at a time, because a sea can be most of the map.
void flood_from_edge(Marks& marks) {
  const int width = marks.width();
  std::vector<Place> seeds;
  const auto add_seeds = [&](int y, int first, int last) {
    if (!marks.contains(0, y)) return;
    const std::uint8_t* row = marks.row(y);
    for_bytes(row + first, last - first + 1, 1, [&](std::size_t k) {
      if (k == 0 || row[first + k - 1] != 1) seeds.push_back({first + static_cast<int>(k), y});
    });
  };
  for (int y = 0; y < marks.height(); ++y) {
    const bool edge = y == 0 || y == marks.height() - 1;
    add_seeds(y, 0, edge ? width - 1 : 0);
    if (!edge) add_seeds(y, width - 1, width - 1);
  }
  while (!seeds.empty()) {
    const auto [x, y] = seeds.back();
    seeds.pop_back();
    std::uint8_t* row = marks.row(y);
    if (row[x] != 1) continue;
    check_cancelled();
    int first = x;
    while (first > 0 && row[first - 1] == 1) --first;
    const auto* dry = static_cast<const std::uint8_t*>(std::memchr(row + x, 0, width - x));
    const int end = dry != nullptr ? static_cast<int>(dry - row) : width;
    std::fill(row + first, row + end, 2);
    for (const int next : {y - 1, y + 1}) add_seeds(next, std::max(first - 1, 0), std::min(end, width - 1));
  }
}

Proximity proximity(const Marks& marks, double aspect) {
  Proximity found{Field(marks.size()), nearest_rows(marks)};
  const int width = marks.width();
  for_rows(marks.height(), [&](int y) {
    // The nearest mark in each column gives a parabola of squared distances along this row. `lowest` is the
    // lower envelope of those parabolas.
    struct Parabola {
      int column;
      int row;
      double offset;
      double from;
    };
    std::vector<Parabola> lowest;
    const std::uint8_t* marked = marks.row(y);
    // A mark between two others is the nearest to no cell but its own.
    const auto is_enclosed = [&](int x) {
      return x > 0 && x < width - 1 && marked[x - 1] != 0 && marked[x] != 0 && marked[x + 1] != 0;
    };
    for (int x = 0; x < width; ++x) {
      if (found.nearest(x, y) == kNoRow || is_enclosed(x)) continue;
      const auto row = static_cast<int>(found.nearest(x, y));
      const double down = (row - y) * aspect;
      Parabola next{x, row, down * down + static_cast<double>(x) * x, -1e30};
      for (; !lowest.empty(); lowest.pop_back()) {
        next.from = (next.offset - lowest.back().offset) / (2 * (x - lowest.back().column));
        if (next.from > lowest.back().from) break;
      }
      lowest.push_back(next);
    }
    std::size_t k = 0;
    for (int x = 0; x < width; ++x) {
      while (k + 1 < lowest.size() && lowest[k + 1].from < x) ++k;
      const Place mark =
          lowest.empty() || marked[x] != 0 ? Place{x, y} : Place{lowest[k].column, lowest[k].row};
      const auto east = static_cast<float>(mark.x - x);
      const auto south = static_cast<float>((mark.y - y) * aspect);
      found.distance(x, y) = lowest.empty() ? kFarAway : std::sqrt(east * east + south * south);
      found.nearest(x, y) = static_cast<std::uint32_t>(marks.index(mark.x, mark.y));
    }
  });
  return found;
}

}  // namespace hogback
