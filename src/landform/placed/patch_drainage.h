#pragma once

// Where water goes on a feature's patch, and what lets it through.

#include "flow/surface.h"
#include "landform/placed/regrade.h"

namespace hogback {

/// Water leaves by the outlets and the edge.
Surface surface_with_outlets(const Grid& grid, Field height, const Marks& outlets);

/// The land with its hollows full.
Field without_hollows(const Grid& grid, const Field& land, const Marks& outlets, const Progress& progress);

/// Drains the hollows of `base` plus `change`, as far as the plan's bounds allow.
Regraded drain_hollows(const Patch& patch, const Field& base, const Regrading& plan, Field change);

/// The cells of `height`, a field of the patch, that lie more than `depth` under the brim of a hollow.
Marks hollows_of(const Patch& patch, const Field& height, float depth);

/// The m² of the marked cells that drain through each cell of the patch's land.
Field area_from(const Patch& patch, const Marks& source);

}  // namespace hogback
