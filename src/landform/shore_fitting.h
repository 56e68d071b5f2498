// Fits the heights to a given coast, lakes and drawn rivers.
//
// The sea is put at 0 and each lake at the median of its surface. Each drawn river follows the lowest ground
// near it, and is made to fall all the way. The banks are then cut or filled to meet the water. This
// sculpts, and does not keep the land's volume. The sea is left flat, for landform/sea_floor.h to deepen.
#pragma once

#include "landform/waters.h"

namespace hogback {

struct FittedShores {
  Field height;
  Field water_depth;  ///< of the lakes, in metres
  Field offshore;     ///< as distance_offshore gives it
};

/// `floodplain` is how far level ground reaches from a lowland river, as a share of the map's width.
FittedShores fit_shores(const Terrain& terrain, const Raster<Water>& waters, float floodplain,
                        const Progress& progress);

}  // namespace hogback
