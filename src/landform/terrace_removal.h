#pragma once

// The solver of `deterrace`: finds the step to which heights were rounded, and smooths it away.
//
// The land is blurred and clamped to within half a step of the input, several times and on several grids.
// The coarsest is an eighth of the size, so terraces that are very wide keep a flat middle.

#include "core/progress.h"
#include "flow/surface.h"

namespace hogback {

/// The step in metres that the heights were rounded to, or 0 where they show no sign of rounding.
float find_rounding_step(const Surface& surface);

/// Smooth heights that are nowhere more than half of `step` from the surface's.
Field remove_terraces(const Surface& surface, float step, const Progress& progress);

}  // namespace hogback
