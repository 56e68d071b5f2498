#pragma once

// Shared by the files of this folder that write GeoTIFFs.

#include <functional>

#include "gis/system/gdal_scope.h"

namespace hogback {

/// Makes a GeoTIFF of one band of float32 with GDAL's creation `options`, and has `fill` write the band.
/// Throws where that returns false or GDAL fails. `path` may be in GDAL's file system in memory.
void fill_geotiff(const Path& path, const Grid& grid, std::string_view unit,
                  const std::vector<std::string>& options, const std::function<bool(GDALRasterBand&)>& fill);

}  // namespace hogback
