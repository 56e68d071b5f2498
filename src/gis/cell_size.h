#pragma once

#include <string>
#include <vector>
#include "core/grid.h"

namespace hogback {

/// Sets the grid's cell size from its georeference, in metres on the ground at the middle of the map. A
/// projection's own size is kept where it is within 1% of that, as in UTM. With no coordinate system the
/// units are taken as metres, unless land of this `relief` could only be in degrees.
void measure_cells(Grid& grid, double relief, std::vector<std::string>& notes);

}  // namespace hogback
