#pragma once

#include "core/raster.h"

namespace hogback {

/// The field sampled, bilinearly, at each cell's position plus `scale` x (east, south) cells.
Field warp(const Field& field, const Field& east, const Field& south, float scale);

}  // namespace hogback
