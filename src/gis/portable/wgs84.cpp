#include "gis/wgs84.h"

#include <stdexcept>

namespace hogback {

bool can_place_on_wgs84(const Grid& /*grid*/) { return false; }

Wgs84Converter::Wgs84Converter(const Grid& /*grid*/) { throw std::logic_error("reprojecting needs GDAL"); }

std::optional<std::string> Wgs84Converter::geojson_of(Kind /*kind*/,
                                                      const std::vector<Points>& /*lines*/) const {
  return std::nullopt;
}

}  // namespace hogback
