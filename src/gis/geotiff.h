#pragma once

#include <string_view>

#include "core/terrain.h"
#include "io/sink.h"

namespace hogback {

/// Writes float32 with NaN for voids, and the grid's cell size, georeference and sea level.
void write_geotiff(const OutputFile& file, const Grid& grid, const Field& values, std::string_view unit);

/// The same for the values of one of the terrain's layers, void where the heights are.
void write_layer_geotiff(const OutputFile& file, const Terrain& terrain, std::string_view name,
                         const Field& values);

}  // namespace hogback
