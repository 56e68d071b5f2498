#pragma once

// How rough `refine` makes its new detail.

#include "flow/surface.h"

namespace hogback {

/// How rough the new detail should be, where 1 is usual. It comes from the curvature ratio: the mean square
/// of the Laplacian over that of the gradient. Land that is rough from one sample to the next is taken to be
/// rough at finer scales too, and rounded land to be smooth. A very smooth sketch gives no evidence either
/// way. With `robust`, cells that are far steeper or sharper than the rest, as at a quarry or a bad sample,
/// are left out.
float roughness_factor(const Surface& old, bool robust);

}  // namespace hogback
