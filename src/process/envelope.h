// The lower envelope of cones, by fast sweeping of the eikonal equation (Zhao 2005).
#pragma once

#include "core/raster.h"

namespace hogback {

/// The value to give a cell that is not a source.
inline constexpr float kUnreached = 1e18F;

/// Lowers each value until none rises from its neighbours faster than that cell's `slope`, per metre. From
/// sources at a height, that gives the walls above them; from sources at 0, the time at which a front
/// arrives. A front that must turn back on itself more than a few times arrives late. A value that would come
/// out at `most` or above may stay higher.
void limit_rise(Field& values, const Field& slope, const Grid& grid, float most = kUnreached);

}  // namespace hogback
