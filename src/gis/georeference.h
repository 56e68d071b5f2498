#pragma once

#include <string>
#include <vector>

#include "codecs/samples.h"
#include "core/parameter.h"
#include "core/raster.h"

namespace hogback {

inline constexpr const char* kWgs84Text =
    R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563,AUTHORITY["EPSG","7030"]],)"
    R"(AUTHORITY["EPSG","6326"]],PRIMEM["Greenwich",0,AUTHORITY["EPSG","8901"]],)"
    R"(UNIT["degree",0.0174532925199433,AUTHORITY["EPSG","9122"]],AXIS["Latitude",NORTH],AXIS["Longitude",EAST],)"
    R"(AUTHORITY["EPSG","4326"]])";

/// False in a portable build, which carries a coordinate system along, but cannot look one up or reproject.
bool has_gdal();

struct CrsFacts {
  struct Mercator {
    double scale;
    double false_northing;
  };

  std::string name;
  bool geographic = false;
  bool projected = false;
  double radians = 0;  ///< in a unit of angle
  double metres = 1;   ///< in a unit of length
  double semi_major = 0;
  double semi_minor = 0;
  std::string authority{};
  std::string code{};
  std::optional<Mercator> mercator{};
  bool true_to_scale = false;  ///< known to be so without GDAL, as UTM is
};

/// Nothing where the text is no coordinate system.
std::optional<CrsFacts> facts_of_crs(const std::string& text);

/// The longitudes and latitudes, in degrees, of places in a projection. Nothing if one is off the globe, or
/// with no GDAL.
std::optional<std::vector<Point>> on_globe(const std::string& text, std::vector<Point> places);

/// A portable build may have stored GeoTIFF's keys, as gis/geokeys.h spells them, in place of well-known
/// text.
std::string crs_from_sidecar(const std::string& text);

/// Mirrors a georeferenced grid and its values until row 0 is north and column 0 is west.
void turn_north_up(Grid& grid, Field& values);

/// The name of the coordinate system, for people.
std::string crs_name(const Georeference& georeference);

/// Whether it is a projection in feet or some other unit, as surveys with heights in that unit often are.
bool has_coordinates_not_in_metres(const Georeference& georeference);

/// False for a projection that GeoTIFF's keys cannot describe, such as Equal Earth.
bool fits_geotiff(const Georeference& georeference);

/// A name that programs can look up: an authority's code where there is one, or else the whole description.
std::string crs_identifier(const Grid& grid);

// Between well-known text and the text of Esri's .prj files. Each is empty where it cannot be done.
std::string crs_from_prj(const std::string& text);
std::string prj_text(const std::string& crs);

VerticalAxis vertical_axis_in_prj(const std::string& text);
/// The old form of the file has a line "Zunits", with a unit's name or with the number of units in a metre.
std::optional<VerticalAxis> vertical_axis_in_old_prj(const std::string& text);

/// The well-known text of a system that is given as that, as PROJ's text or as a code such as "EPSG:32611".
/// Throws an InputError for anything else.
std::string crs_from_user(const std::string& text);

/// Whether a .prj could not tell them apart.
bool same_crs(const std::string& a, const std::string& b);

}  // namespace hogback
