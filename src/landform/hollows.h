#pragma once

// Limits on the depth of closed hollows.
//
// A solver that drains a hollow cuts from its floor until it meets lower ground. For a quarry or one bad
// sample that is a slot to the edge of the map. Raising the floor first keeps the effect near the hollow.

#include "core/progress.h"
#include "flow/surface.h"

namespace hogback {

/// Returns the heights with each hollow's floor raised to the level that its overflow falls to within `reach`
/// cells. A cut that drains it is then no longer than that.
Field raised_for_short_cuts(const Surface& surface, int reach, const Progress& progress);

/// Returns the heights with each hollow's floor raised until it is no deeper, for its width, than the land's
/// steeper slopes could make it. Ordinary basins are not changed.
Field without_shafts(const Surface& surface, const Progress& progress);

}  // namespace hogback
