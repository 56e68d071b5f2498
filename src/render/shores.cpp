#include "render/shores.h"

#include "flow/surface.h"

namespace hogback {
namespace {

/// Builds one of the fields of Shores. `level(cell)` must give the height of the water over a wet cell, and
/// void on a dry one.
template <class Level>
Field shore_field(const Field& height, const Level& level) {
  if (sum_cells(height.cells(), [&](std::size_t i) { return !is_void(level(i)); }) == 0) return {};
  return map_points(height.size(), [&](int x, int y) {
    const std::size_t here = height.index(x, y);
    const bool wet = !is_void(level(here));
    float nearest = 1;  // the distance to the shore, in cells
    for (const auto& [u, v] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (!height.contains(u, v) || wet == !is_void(level(height.index(u, v)))) continue;
      const std::size_t under = wet ? here : height.index(u, v);
      const float depth = level(under) - height[under];
      const float above = height[wet ? height.index(u, v) : here] - level(under);
      // Surveys store water as level ground, which does not tell where the shore is. It is then put halfway.
      const float share = depth > 0 && above > 0 ? depth / (depth + above) : 0.5F;
      nearest = std::min(nearest, std::max(wet ? share : 1 - share, 0.1F));
    }
    return wet ? nearest : -nearest;
  });
}

}  // namespace

Shores find_shores(const Terrain& terrain) {
  const Field& height = terrain.height();
  const Raster<Site> sites = classify_sites(terrain.grid(), height);
  const float sea = terrain.grid().sea_level.value_or(0);
  const Field* depth = terrain.find(kWaterDepth);
  const auto lake = [&](std::size_t i) {
    return depth != nullptr && (*depth)[i] > 0 && is_ground(sites[i]) ? height[i] + (*depth)[i] : kVoid;
  };
  return {shore_field(height, [&](std::size_t i) { return sites[i] == Site::sea ? sea : kVoid; }),
          shore_field(height, lake),
          shore_field(height, [&](std::size_t i) { return is_void(height[i]) ? 0 : kVoid; })};
}

}  // namespace hogback
