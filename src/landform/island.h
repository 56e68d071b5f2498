// The outline of an invented island.
//
// Noise is added to a dome that drops away near the map's edge, and the highest cells become land. The edge
// is always sea, and water that the land encloses becomes lakes. There are no rivers and no heights.
#pragma once

#include "landform/waters.h"

namespace hogback {

/// The parameters of the pass `coast`, which describes them.
struct IslandSettings {
  double land;  ///< a share of the map
  float raggedness;
  double frequency;
};

Raster<Water> invent_island(const Grid& grid, const IslandSettings& island, std::uint64_t seed,
                            const Progress& progress);

/// The sea of a sketch: all at or below 0 that reaches the edge. It is empty unless there is both sea and
/// land.
Raster<Water> sketched_sea(const Field& sketch);

}  // namespace hogback
