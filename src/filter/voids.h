#pragma once

#include "core/raster.h"

namespace hogback {

bool has_voids(const Field& field);

/// Fills the voids (no-data cells) of a field with a smooth surface. A field of nothing but voids becomes 0.
Field bridge_voids(Field field);

}  // namespace hogback
