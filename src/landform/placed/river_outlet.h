#pragma once

// Finds a way out for a placed river that ends under the ground.

#include "core/progress.h"
#include "core/terrain.h"
#include "landform/placed/geometry.h"

namespace hogback {

/// The line that needs the least digging, from the end of `course` to standing water, the map's edge, or
/// ground that drains from under the `bed` there, which falls by the slope `fall`. It keeps clear of the
/// course itself.
Points way_out(const Terrain& terrain, const Points& course, float bed, float fall, double width,
               const Progress& progress);

}  // namespace hogback
