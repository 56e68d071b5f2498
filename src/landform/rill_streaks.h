#pragma once

// The solver of `rills`: cuts fine channels down the slopes.
//
// Noise is summed along the fall line (line integral convolution, Cabral and Leedom 1993), which stretches it
// into streaks, and the streaks are cut into the land. This is a texture: no water is routed, so rills do not
// join, and the soil that they remove is not deposited.

#include "core/progress.h"
#include "core/varying.h"
#include "landform/ground.h"

namespace hogback {

struct RillSettings {
  double spacing;  ///< cells from one rill to the next
  int length;      ///< a rill's length, as a multiple of the spacing
  Varying depth;   ///< its depth on a steep slope, as a share of the spacing
  std::uint64_t seed;
};

void cut_rills(Ground& ground, const RillSettings& settings, const Progress& progress);

}  // namespace hogback
