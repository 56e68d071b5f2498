#pragma once

#include <string>
#include <vector>

#include "core/raster.h"

namespace hogback {

/// Sets the grid's cell size in metres from its georeference. Degrees and Mercator units are measured at
/// the middle of the map. With no coordinate system the units are taken as metres, unless land of this
/// `relief` could only be in degrees.
void measure_cells(Grid& grid, double relief, std::vector<std::string>& notes);

/// The transform of the georeference, or else one in metres with the south-west corner at 0, 0.
std::array<double, 6> transform_of(const Grid& grid);

/// Mirrors a georeferenced grid and its values until row 0 is north and column 0 is west.
void turn_north_up(Grid& grid, Field& values);

/// The name of the coordinate system, for people.
std::string crs_name(const Georeference& georeference);

/// A name that programs can look up: an authority's code where there is one, or else the whole description.
std::string crs_identifier(const Grid& grid);

// Between well-known text and the text of Esri's .prj files. Each is empty where it cannot be done.
std::string crs_from_prj(const std::string& text);
std::string prj_text(const std::string& crs);

/// Whether a .prj could not tell them apart.
bool same_crs(const std::string& a, const std::string& b);

}  // namespace hogback
