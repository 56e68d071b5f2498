#pragma once

// Eases the land toward the level of a feature's edge.
//
// The heights above or below that level are scaled, by nothing at the edge and by 1 farther off. So the old
// spurs and valleys run down to the edge, where a cut plane would have left a tub or a pedestal.

#include "landform/placed/patch.h"

namespace hogback {

struct Easing {
  float rising_slope;   ///< rise over run, near the edge, of land that stands above the level
  float falling_slope;  ///< and of land below it
  float reach;          ///< metres
};

/// The change of each cell. `under` is how far it lies under the level, and `outside` how far from the edge.
Field eased_change(const Patch& patch, const Field& under, const Field& outside, const Easing& easing);

}  // namespace hogback
