#pragma once

#include <string>
#include <vector>

#include "core/raster.h"

namespace hogback {

/// Sets the grid's cell size in metres from its georeference. Degrees and Mercator units are measured at
/// the middle of the map; with no coordinate system, the units are taken as metres.
void measure_cells(Grid& grid, std::vector<std::string>& notes);

/// Mirrors a georeferenced grid and its values until row 0 is north and column 0 is west.
void turn_north_up(Grid& grid, Field& values);

/// The name of the coordinate system, for people.
std::string crs_name(const Georeference& georeference);

}  // namespace hogback
