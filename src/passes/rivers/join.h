#pragma once

#include "filter/regions.h"

namespace hogback {

/// Continues each river that reaches nothing, from its nearest end, to open water, another river or the map's
/// edge. Returns the ends that lay further off than `slack` cells.
std::vector<Place> join_loose_rivers(Marks& rivers, const Marks& sea, const Marks& lakes, float slack);

}  // namespace hogback
