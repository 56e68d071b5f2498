#include "flow/water.h"

#include "flow/router.h"
#include "flow/surface.h"
#include "kernels/wide.h"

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

Surface river_surface(const Terrain& terrain, const Progress& progress) {
  Surface surface = make_surface(terrain.grid(), terrain.height());
  const Field* depth = terrain.find(kWaterDepth);
  if (depth == nullptr ||
      !any_cell(depth->cells(), [metres = depth->data()](std::size_t i) { return metres[i] > 0; }))
    return surface;
  constexpr float kFreeboard = 1;  // metres that a lake may lie under its sill, and still count as spilling
  Router router(surface, progress);
  router.route();
  for_cells(depth->cells(), [&](std::size_t i) {
    const float level = surface.height[i] + (*depth)[i];
    if (!((*depth)[i] > 0) || surface.sites[i] != Site::land || router.lake_level(i) < level + kFreeboard)
      return;
    surface.height[i] = level;
    surface.sites[i] = Site::sea;
  });
  return surface;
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
