#pragma once

#include <string_view>

#include "core/raster.h"
#include "formats/files.h"

namespace hogback {

/// Writes float32 with NaN for voids, and the grid's cell size, georeference and sea level.
void write_geotiff(const Path& path, const Grid& grid, const Field& values, std::string_view unit);

}  // namespace hogback
