// Joins drawn rivers that stop short of any water.
//
// Gaps are closed with straight or winding lines, the narrowest first. The lines take no account of
// mountains. A map with thousands of loose ends is refused with an InputError, as it is unlikely to be a
// drawing.
#pragma once

#include "filter/regions.h"

namespace hogback {

/// Continues each river that reaches nothing, from its nearest end, to open water, another river or the map's
/// edge. Returns the ends that lay further off than `slack` cells. A short gap is joined straight, even if
/// `winding`.
std::vector<Place> join_loose_rivers(Marks& rivers, const Marks& sea, const Marks& lakes, float slack,
                                     bool winding);

}  // namespace hogback
