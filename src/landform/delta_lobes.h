#pragma once

// The solver of `deltas`: lays each river's load in the water at its mouth.
//
// The load is the `wear` less the `deposit` of the land that the river drains. A delta is a nearly level top
// with a sloping front, at a radius that is found by bisection so that it holds the load. Distance from the
// mouth is weighted by noise, which makes lobes. There are no distributary channels, and the deltas are built
// in turn.

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

/// Amounts are in metres over one cell; multiply by the cell's area for m³.
struct DeltaLoads {
  double arrived = 0;
  double deposited = 0;
  bool held_back = false;  ///< whether the deltas were made smaller, because they would have filled the sea
};

/// Changes the terrain's height, `deposit` and `water_depth`. `kept` is the share of a load that stays at the
/// mouth.
DeltaLoads build_deltas(Terrain& terrain, double kept, std::uint64_t seed, const Progress& progress);

}  // namespace hogback
