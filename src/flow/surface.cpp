#include "flow/surface.h"

#include <deque>
#include <vector>

#include "core/statistics.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "kernels/routing.h"

namespace hogback {
namespace {

/// Spreads the sea and the outside inward from the map's edge.
void flood_from_edge(const Grid& grid, const Field& height, Raster<Site>& sites) {
  std::deque<std::size_t> queue;
  const auto reach = [&](std::size_t cell, bool from_outside) {
    if (sites[cell] >= Site::sea) return;
    if (is_void(height[cell])) {
      sites[cell] = Site::outside;
    } else if (grid.sea_level && height[cell] <= *grid.sea_level) {
      sites[cell] = Site::sea;
    } else {
      if (from_outside) sites[cell] = Site::rim;
      return;
    }
    queue.push_back(cell);
  };
  for (int y = 0; y < height.height(); ++y) {
    const int step = y == 0 || y == height.height() - 1 ? 1 : std::max(height.width() - 1, 1);
    for (int x = 0; x < height.width(); x += step) reach(height.index(x, y), true);
  }
  for (; !queue.empty(); queue.pop_front()) {
    const bool outside = sites[queue.front()] == Site::outside;
    for_neighbours(grid.size, queue.front(), [&](std::size_t next, std::uint8_t) { reach(next, outside); });
  }
}

/// A smooth bridge over a valley would dam it. So from each place where water can only go into a gap,
/// this cuts an even descent through the bridge to the lowest point of the gap's shore.
class GapCutter {
 public:
  explicit GapCutter(Surface& surface) : surface_(surface), way_(surface.grid.size, kUnseen) {}

  void cut_all() {
    for (std::size_t cell = 0; cell < way_.cells(); ++cell) {
      if (surface_.sites[cell] == Site::gap && way_[cell] == kUnseen) cut(cell);
    }
  }

 private:
  static constexpr std::uint8_t kUnseen = 9;
  static constexpr std::uint8_t kSeen = 8;

  /// Visits, nearest first, the gap's cells that are marked `from`; `enter` must change the mark.
  template <class Enter, class Shore>
  void spread(std::size_t start, std::uint8_t from, const Enter& enter, const Shore& shore) {
    for (std::deque<std::size_t> queue{start}; !queue.empty(); queue.pop_front()) {
      const std::size_t cell = queue.front();
      for_neighbours(way_.size(), cell, [&](std::size_t next, std::uint8_t direction) {
        if (surface_.sites[next] != Site::gap) {
          shore(next, cell);
        } else if (way_[next] == from) {
          enter(next, direction);
          queue.push_back(next);
        }
      });
    }
  }

  void cut(std::size_t start) {
    const Field& height = surface_.height;
    std::size_t exit = start;
    std::size_t door = start;  // the gap's cell beside the exit
    std::vector<std::pair<std::size_t, std::size_t>> inflows;
    way_[start] = kSeen;
    spread(
        start, kUnseen, [&](std::size_t cell, std::uint8_t) { way_[cell] = kSeen; },
        [&](std::size_t shore, std::size_t cell) {
          if (exit == start || height[shore] < height[exit]) std::tie(exit, door) = std::pair(shore, cell);
          if (is_dead_end(shore)) inflows.emplace_back(shore, cell);
        });
    way_[door] = 0;
    spread(
        door, kSeen, [&](std::size_t cell, std::uint8_t direction) { way_[cell] = direction ^ 4U; },
        [](std::size_t, std::size_t) {});
    const kernels::Offsets offsets = kernels::neighbour_offsets(way_.width());
    for (const auto& [shore, first] : inflows) {
      std::vector<std::size_t> path{first};
      while (path.back() != door) path.push_back(path.back() + offsets[way_[path.back()]]);
      const float fall = (height[shore] - height[exit]) / static_cast<float>(path.size() + 1);
      for (std::size_t k = 0; k < path.size(); ++k) {
        surface_.height[path[k]] =
            std::min(height[path[k]], height[shore] - fall * static_cast<float>(k + 1));
      }
    }
  }

  [[nodiscard]] bool is_dead_end(std::size_t shore) const {
    bool way_down = false;
    for_neighbours(way_.size(), shore, [&](std::size_t next, std::uint8_t) {
      way_down |= surface_.sites[next] != Site::gap && surface_.height[next] < surface_.height[shore];
    });
    return !way_down;
  }

  Surface& surface_;
  Raster<std::uint8_t> way_;  // the direction toward the exit
};

}  // namespace

Raster<Site> classify_sites(const Grid& grid, const Field& height) {
  auto sites =
      map_cells<Site>(grid.size, [&](std::size_t i) { return is_void(height[i]) ? Site::gap : Site::land; });
  flood_from_edge(grid, height, sites);
  return sites;
}

Surface make_surface(const Grid& grid, const Field& height) {
  Surface surface{grid, height, classify_sites(grid, height)};
  if (grid.sea_level) {
    for_cells(height.cells(), [&](std::size_t i) {
      if (surface.sites[i] == Site::sea) surface.height[i] = *grid.sea_level;
    });
  }
  if (statistics(height).voids > 0) {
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
