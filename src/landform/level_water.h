#pragma once

// Finds the lakes and seas that a survey stores as level ground.

#include "filter/regions.h"
#include "flow/surface.h"

namespace hogback {

/// Marks each patch of ground that has exactly one height, is several cells wide, and lies below most of its
/// shore. Where heights are rounded to `step`, part of the shore must rise by more than one step, which tells
/// a lake from the lowest terrace of a gentle hollow.
Marks find_level_water(const Surface& surface, float step = 0);

/// Makes outlets, at their own level, of the cells of `fine` that lie on the `water` of `old`. The two
/// surfaces cover the same land, and may be one.
void flood_level_water(const Marks& water, const Surface& old, Surface& fine);

}  // namespace hogback
