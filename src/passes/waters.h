// What later erosion must leave of lakes and drawn rivers.
#pragma once

#include "core/terrain.h"

namespace hogback {

/// Mends `height`, which is the terrain's after some change, so that no lake spills and no drawn river leaves
/// its course or climbs. A river is cut down with the land beside it: held fixed, it would become an
/// aqueduct.
void keep_waters(const Terrain& terrain, Field& height);

}  // namespace hogback
