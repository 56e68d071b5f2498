#pragma once

// Geometry for web maps, as RFC 7946 defines it: longitude and latitude on WGS 84, cut at the antimeridian,
// with outer rings counter-clockwise.

#include <memory>
#include <optional>
#include <string>

#include "core/grid.h"
#include "core/parameter.h"

namespace hogback {

/// False for land with no coordinate system, or with a local one or another planet's, and with no GDAL.
bool can_place_on_wgs84(const Grid& grid);

class Wgs84Converter {
 public:
  enum class Kind { point, line, polygon };

  /// The grid must be one that can be placed. Only this thread may use it.
  explicit Wgs84Converter(const Grid& grid);

  /// The GeoJSON of a shape in the land's coordinate system, or nothing if part of it is off the globe. Only
  /// a polygon has more than one line.
  [[nodiscard]] std::optional<std::string> geojson_of(Kind kind, const std::vector<Points>& lines) const;

 private:
  struct Transformation;
  std::shared_ptr<Transformation> transformation_;
};

}  // namespace hogback
