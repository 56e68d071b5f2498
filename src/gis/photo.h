#pragma once

#include "core/terrain.h"
#include "io/path.h"

namespace hogback {

/// Reads a picture in colour, into the layers of kColour in linear light.
Terrain read_photo(const Path& path);

}  // namespace hogback
