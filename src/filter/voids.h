#pragma once

#include "core/raster.h"

namespace hogback {

bool has_voids(const Field& field);

/// The field with a smooth surface stretched over its voids. A field of nothing but voids becomes 0.
Field bridge_voids(Field field);

}  // namespace hogback
