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

bool has_ground_layers(const Terrain& terrain) {
  return terrain.has(kRiverBed) && terrain.has(kRiverDepth) && terrain.has(kOutcrop) && terrain.has(kTalus);
}

bool has_running_water(const Terrain& terrain) {
  return has_ground_layers(terrain) ||
         (terrain.has(kRiverDepth) && has_feature(terrain.features(), Feature::Kind::river));
}

Terrain::Layer shown_water_depth(const Terrain& terrain) {
  const Varying lakes = layer_or_absent(terrain, kWaterDepth);
  if (!has_running_water(terrain)) return lakes.field;
  const float* running = terrain.layer(kRiverDepth).data();
  if (!any_cell(terrain.size().cells(), [running](std::size_t i) { return running[i] > 0; }))
    return lakes.field;
  return std::make_shared<const Field>(
      map_cells(terrain.size(), [&](std::size_t i) { return std::max(lakes[i], running[i]); }));
}

Field shown_water_surface(const Terrain& terrain) {
  Terrain shown = terrain;
  if (const Terrain::Layer depth = shown_water_depth(terrain)) shown.set_shared(kWaterDepth, depth);
  return water_surface(shown);
}

Surface river_surface(const Terrain& terrain, const Progress& progress) {
  Surface surface = make_surface(terrain.grid(), terrain.height());
  const Field* depth = terrain.find(kWaterDepth);
  if (depth == nullptr ||
      !any_cell(depth->cells(), [metres = depth->data()](std::size_t i) { return metres[i] > 0; }))
    return surface;
  // A lake whose level is within this many metres of its saddle counts as overflowing.
  constexpr float kFreeboard = 1;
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
