#pragma once

// The solver of `alluvium`: lays level floors in valleys, and sloping plains in basins.
//
// Each river's bed is raised by an amount that grows with its drained area. Every cell is then raised, if it
// is lower, to a gentle slope up from its receiver. This only shapes sediment: unlike `build_fans`
// (alluvial_fans.h), it erodes nothing and conserves no volume.

#include "core/progress.h"
#include "core/varying.h"
#include "landform/ground.h"

namespace hogback {

struct ValleyFillSettings {
  Varying width;  ///< the floor's width for a river that drains the whole map, as a share of the map
  float slope;    ///< the slope of the floors, as a share of that of the hills around them
  std::uint64_t seed;
};

void fill_valleys(Ground& ground, const ValleyFillSettings& settings, const Progress& progress);

}  // namespace hogback
