// A plausible sea floor: a shallow shelf, and then a slope down to the open sea.
//
// Depth is a function of the distance from the coast, varied by noise. The shelf is narrower under high
// land. The sea is taken to be at 0, and no waves or sediment are modelled.
#pragma once

#include "landform/waters.h"

namespace hogback {

/// Both are shares of the map's width.
struct SeaFloorSize {
  float depth;  ///< of the open sea
  float shelf;  ///< the usual width of the shallows
};

/// Replaces the heights of the sea's cells. `offshore` is as distance_offshore gives it.
void lay_sea_floor(Field& land, const Grid& grid, const Raster<Water>& waters, const Field& offshore,
                   SeaFloorSize size, std::uint64_t seed, const Progress& progress);

}  // namespace hogback
