#pragma once

// The solver of the pass `blur`: a Gaussian in metres, whose cost does not grow with its width.
//
// Along each axis, the values are gathered onto nodes about half a sigma apart, and each sample is a Gaussian
// sum of those. The nodes are fixed to the whole map, so a window has the bytes of that part of the whole.

#include "core/raster.h"

namespace hogback {

/// The weighted mean of the values around each sample. Voids, and places beyond the edge, have no weight, and
/// a sample with nothing else in reach is void. `sigma` is in metres.
Field blur_in_metres(const Field& field, const Grid& grid, double sigma);

/// How many cells away a value still counts.
int blur_in_metres_reach(const Grid& grid, double sigma);

}  // namespace hogback
