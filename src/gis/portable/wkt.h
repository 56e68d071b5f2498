#pragma once

// Well-known text of coordinate systems (ISO 19162), in its first form, its second and Esri's.

#include "gis/georeference.h"

namespace hogback {

struct WktSystem {
  CrsFacts facts;
  VerticalAxis axis{};
  std::string vertical_code{};
  bool first_form = false;  ///< and so fit for a .prj
};

/// An inverse flattening of 0 is a sphere's.
inline double semi_minor_axis(double semi_major, double inverse_flattening) {
  return inverse_flattening > 1 ? semi_major * (1 - 1 / inverse_flattening) : semi_major;
}

/// Nothing where the text is no coordinate system.
std::optional<WktSystem> parse_wkt(std::string_view text);

}  // namespace hogback
