#pragma once

// Between GeoTIFF's keys and the text of a Georeference.

#include "gis/geokeys.h"
#include "gis/georeference.h"

namespace hogback {

/// 0 where the key is absent or no whole number.
int code_at(const GeoKeys& keys, GeoKey key);

/// What has to be assumed is added to `notes`.
VerticalAxis vertical_axis_of(const GeoKeys& keys, std::vector<std::string>& notes);

/// Empty where they state none. A vertical system that is not of heights in metres is dropped.
std::string crs_of(GeoKeys keys);

/// Well-known text with no EPSG code is kept whole, in the key where Esri's programs and GDAL look for it.
GeoKeys keys_of(const std::string& crs);

/// Empty unless it is the code of a projection or of a system of longitude and latitude.
std::string crs_of_epsg(int code);

CrsFacts facts_of(const GeoKeys& keys);

}  // namespace hogback
