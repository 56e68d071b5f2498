#include "flow/surface.h"

#include <deque>
#include <vector>

#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "kernels/routing.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// Cuts channels through filled voids (gaps), because the smooth surface that fills a gap in a valley would
/// dam it. From each cell where water can only flow into a gap, it cuts an even descent to the lowest cell on
/// the gap's border.
class GapCutter {
 public:
  explicit GapCutter(Surface& surface) : surface_(surface), to_exit_(surface.grid.size, kUnseen) {}

  void cut_all() {
    const auto in_gap = [&](std::size_t i) { return surface_.sites[i] == Site::gap; };
    for (const std::size_t cell : marked_cells(mark_cells(to_exit_.size(), in_gap))) {
      if (to_exit_[cell] == kUnseen) cut(cell);
    }
  }

 private:
  static constexpr std::uint8_t kUnseen = 9;
  static constexpr std::uint8_t kSeen = 8;

  /// Searches a gap breadth first from `start`. It calls `enter(cell, direction)` for each gap cell that is
  /// marked `from`, and `enter` must change that mark. It calls `shore(border_cell, gap_cell)` at the border.
  template <class Enter, class Shore>
  void flood_gap(std::size_t start, std::uint8_t from, const Enter& enter, const Shore& shore) {
    for (std::deque<std::size_t> queue{start}; !queue.empty(); queue.pop_front()) {
      const std::size_t cell = queue.front();
      check_cancelled();
      for_neighbours(to_exit_.size(), cell, [&](std::size_t next, std::uint8_t direction) {
        if (surface_.sites[next] != Site::gap) {
          shore(next, cell);
        } else if (to_exit_[next] == from) {
          enter(next, direction);
          queue.push_back(next);
        }
      });
    }
  }

  void cut(std::size_t start) {
    const Field& height = surface_.height;
    std::size_t exit = start;
    std::size_t beside_exit = start;  // the gap's cell beside the exit
    std::vector<std::pair<std::size_t, std::size_t>> inflows;
    to_exit_[start] = kSeen;
    flood_gap(
        start, kUnseen, [&](std::size_t cell, std::uint8_t) { to_exit_[cell] = kSeen; },
        [&](std::size_t shore, std::size_t cell) {
          if (exit == start || height[shore] < height[exit])
            std::tie(exit, beside_exit) = std::pair(shore, cell);
          if (is_dead_end(shore)) inflows.emplace_back(shore, cell);
        });
    to_exit_[beside_exit] = 0;
    flood_gap(
        beside_exit, kSeen,
        [&](std::size_t cell, std::uint8_t direction) { to_exit_[cell] = direction ^ 4U; },
        [](std::size_t, std::size_t) {});
    const kernels::Offsets offsets = kernels::neighbour_offsets(to_exit_.width());
    for (const auto& [shore, first] : inflows) {
      check_cancelled();
      std::vector<std::size_t> path{first};
      while (path.back() != beside_exit) path.push_back(path.back() + offsets[to_exit_[path.back()]]);
      const float fall = (height[shore] - height[exit]) / static_cast<float>(path.size() + 1);
      for (std::size_t k = 0; k < path.size(); ++k) {
        surface_.height[path[k]] =
            std::min(height[path[k]], height[shore] - fall * static_cast<float>(k + 1));
      }
    }
  }

  [[nodiscard]] bool is_dead_end(std::size_t shore) const {
    bool way_down = false;
    for_neighbours(to_exit_.size(), shore, [&](std::size_t next, std::uint8_t) {
      way_down |= surface_.sites[next] != Site::gap && surface_.height[next] < surface_.height[shore];
    });
    return !way_down;
  }

  Surface& surface_;
  Raster<std::uint8_t> to_exit_;  // the direction toward the exit
};

}  // namespace

Raster<Site> classify_sites(const Grid& grid, const Field& height) {
  const float* ground = height.data();
  const float sea = grid.sea_level.value_or(-std::numeric_limits<float>::infinity());
  Marks open = mark_cells(grid.size, [=](std::size_t i) { return !(ground[i] > sea); });
  flood_from_edge(open);
  Raster<Site> sites(grid.size);
  for_cells_wide(sites.cells(), [=, site = sites.data(), reached = open.data()](std::size_t i) {
    const Site far = is_void(ground[i]) ? Site::gap : Site::land;
    const Site near = is_void(ground[i]) ? Site::outside : Site::sea;
    site[i] = reached[i] == 2 ? near : far;
  });
  const auto outside = [&](std::size_t i) { return open[i] == 2 && is_void(ground[i]); };
  const bool ragged = has_voids(height);
  const int last = grid.size.width - 1;
  for_rows(grid.size.height, [&](int y) {
    const bool edge = y == 0 || y == grid.size.height - 1;
    for (int x = 0; x <= last; x += edge || ragged ? 1 : std::max(last, 1)) {
      if (sites(x, y) == Site::land &&
          (edge || x == 0 || x == last || touches(grid.size, sites.index(x, y), outside)))
        sites(x, y) = Site::rim;
    }
  });
  return sites;
}

Surface make_surface(const Grid& grid, const Field& height) {
  Surface surface{grid, {}, classify_sites(grid, height)};
  surface.height = map_cells_wide(grid.size, [sites = surface.sites.data(), ground = height.data(),
                                              sea = grid.sea_level.value_or(0)](std::size_t i) {
    const float own = ground[i];
    return sites[i] == Site::sea ? sea : own;
  });
  if (has_voids(height)) {
    surface.height = bridge_voids(std::move(surface.height));
    GapCutter(surface).cut_all();
  }
  return surface;
}

Surface make_surface(const Terrain& terrain) {
  Surface surface = make_surface(terrain.grid(), terrain.height());
  if (const Field* lakes = terrain.find(kWaterDepth)) {
    for_cells(lakes->cells(), [&](std::size_t i) {
      if (!((*lakes)[i] > 0) || !is_ground(surface.sites[i])) return;
      surface.height[i] += std::min((*lakes)[i], kMaxHeight);
      surface.sites[i] = Site::sea;
    });
  }
  return surface;
}

Surface resample(const Surface& surface, Size size) {
  if (size == surface.grid.size) return surface;
  const Field height = map_cells(surface.grid.size, [&](std::size_t i) {
    return surface.sites[i] == Site::outside ? kVoid : surface.height[i];
  });
  return make_surface(surface.grid.resized(size), resample_heights(height, surface.grid, size));
}

double mean_steepness(const Surface& surface) {
  const Field slope = steepness(surface.height, surface.grid);
  return mean_on_ground(surface, [&](std::size_t i) { return slope[i]; });
}

}  // namespace hogback
