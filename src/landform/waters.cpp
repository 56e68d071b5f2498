#include "landform/waters.h"

#include "core/varying.h"
#include "flow/surface.h"

namespace hogback {

Raster<Water> read_waters(const Terrain& terrain) {
  const Field* waters = terrain.find(kWaters);
  const Raster<Site> sites =
      waters == nullptr ? classify_sites(terrain.grid(), terrain.height()) : Raster<Site>();
  const Varying lakes = layer_or_absent(terrain, kWaterDepth);
  const Varying drawn = layer_or_absent(terrain, kDrawn);
  return map_cells<Water>(terrain.size(), [&](std::size_t i) {
    const Water open = waters != nullptr       ? water_of((*waters)[i])
                       : sites[i] >= Site::sea ? Water::sea
                       : lakes[i] > 0          ? Water::lake
                                               : Water::none;
    return open >= Water::lake ? open : drawn[i] >= 0.5F ? Water::river : Water::none;
  });
}

Raster<Water> seas_and_lakes(Marks open) {
  flood_from_edge(open);
  return map_cells<Water>(open.size(), [&](std::size_t i) {
    return open[i] == 2 ? Water::sea : open[i] == 1 ? Water::lake : Water::none;
  });
}

void write_waters(Terrain& terrain, const Raster<Water>& waters) {
  terrain.set(kWaters,
              map_cells(waters.size(), [&](std::size_t i) { return static_cast<float>(waters[i]); }));
}

Field distance_offshore(const Raster<Water>& waters) {
  return proximity(mark_cells(waters.size(), [&](std::size_t i) { return waters[i] < Water::lake; }))
      .distance;
}

}  // namespace hogback
