// Repairs lakes and drawn rivers after erosion.
//
// Lake shores are raised back above the water, and each drawn river is made to fall along its old course
// between higher banks. Only the rivers and the cells that touch them or a lake are changed.
#pragma once

#include "core/terrain.h"

namespace hogback {

/// Corrects `height`, which holds the terrain's heights after some change, so that no lake spills and no
/// drawn river leaves its course or climbs. A river is cut down with the land beside it: held fixed, it would
/// become an aqueduct.
void keep_waters(const Terrain& terrain, Field& height);

}  // namespace hogback
