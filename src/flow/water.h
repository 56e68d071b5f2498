#pragma once

#include "core/progress.h"
#include "core/terrain.h"
#include "flow/surface.h"

namespace hogback {

/// The height of standing water on each sample: the sea, and the lakes of `water_depth`. Void where it is
/// dry.
Field water_surface(const Terrain& terrain);

/// The land as rivers find it. They run on through a lake that spills, and end in one that does not.
Surface river_surface(const Terrain& terrain, const Progress& progress);

/// The highest water on the four corners of the cell south-east of a sample, or void.
float water_in_cell(const Field& surface, int x, int y);

}  // namespace hogback
