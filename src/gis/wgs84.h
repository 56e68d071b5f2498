#pragma once

// Geometry for web maps, as RFC 7946 defines it: longitude and latitude on WGS 84, cut at the antimeridian,
// with outer rings counter-clockwise.

#include <memory>
#include <optional>
#include <string>

#include "core/grid.h"

class OGRCoordinateTransformation;
class OGRGeometry;

namespace hogback {

/// False for land with no coordinate system, or with a local one or another planet's.
bool can_place_on_wgs84(const Grid& grid);

/// It needs a GdalScope for as long as it lives.
class Wgs84Converter {
 public:
  /// The grid must be one that can be placed.
  explicit Wgs84Converter(const Grid& grid);
  ~Wgs84Converter();
  Wgs84Converter(const Wgs84Converter&) = delete;
  Wgs84Converter& operator=(const Wgs84Converter&) = delete;
  Wgs84Converter(Wgs84Converter&&) = delete;
  Wgs84Converter& operator=(Wgs84Converter&&) = delete;

  /// The GeoJSON of a line or polygon in the land's coordinate system, or nothing if part of it is off the
  /// globe.
  [[nodiscard]] std::optional<std::string> geojson_of(const OGRGeometry& shape) const;

 private:
  std::unique_ptr<OGRCoordinateTransformation> transformation_;
  int decimals_ = 0;
};

}  // namespace hogback
