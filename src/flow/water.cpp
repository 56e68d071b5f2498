#include "flow/water.h"

#include "flow/surface.h"

namespace hogback {

Field water_surface(const Terrain& terrain) {
  const Grid& grid = terrain.grid();
  const Field& height = terrain.height();
  const Field* depth = terrain.find(kWaterDepth);
  const Raster<Site> sites = grid.sea_level ? classify_sites(grid, height) : Raster<Site>();
  return map_cells(grid.size, [&](std::size_t i) {
    if (grid.sea_level && sites[i] == Site::sea) return *grid.sea_level;
    return depth != nullptr && (*depth)[i] > 0 ? height[i] + (*depth)[i] : kVoid;
  });
}

float water_in_cell(const Field& surface, int x, int y) {
  float level = kVoid;
  for (int corner = 0; corner < 4; ++corner) {
    const float here = surface(std::min(x + corner % 2, surface.width() - 1),
                               std::min(y + corner / 2, surface.height() - 1));
    if (is_void(level) || here > level) level = here;
  }
  return level;
}

}  // namespace hogback
