#pragma once

// A GeoTIFF that is too large for memory: tiled, compressed, and with overviews.

#include <functional>

#include "core/terrain.h"
#include "disk/file.h"

namespace hogback {

/// Writes the layer as float32, from `part(window)` for each of parts_of, which has NaN for voids.
void write_tiled_geotiff(const Path& path, const Grid& grid, std::string_view layer,
                         const std::function<Field(const Window&)>& part);

/// `quick` is three times as fast and as small, but fewer programs read it.
enum class Packing { usual, quick };

/// One part as a compressed GeoTIFF in its place, with no overviews.
void write_geotiff_part(const Path& path, const Grid& grid, std::string_view layer, const Field& values,
                        Packing packing);

/// The values of such a file. Throws a std::runtime_error unless it is whole and of that size.
Field read_geotiff_part(const Path& path, Size size);

}  // namespace hogback
