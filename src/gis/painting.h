#pragma once

#include "core/terrain.h"
#include "io/path.h"

namespace hogback {

/// Reads a picture as it was painted, pixel for pixel: the layers of kColour hold sRGB from 0 to 1, and
/// `height` holds the opacity.
Terrain read_painting(const Path& path, std::optional<double> cell = {});

}  // namespace hogback
