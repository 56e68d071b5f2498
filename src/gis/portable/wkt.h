#pragma once

// Well-known text of coordinate systems (ISO 19162), in its first form, its second and Esri's.

#include <numbers>

#include "gis/georeference.h"

namespace hogback {

struct WktSystem {
  CrsFacts facts;
  VerticalAxis axis{};
  std::string vertical_code{};
  bool first_form = false;  ///< and so fit for a .prj
};

inline constexpr double kDegree = std::numbers::pi / 180;
inline constexpr double kUsFoot = 12 / 39.37;

/// Files round these two. PROJ makes them exact again, and the last digit of a cell decides the land's bytes.
inline double exact_unit(double stated) {
  for (const double exact : {kDegree, kUsFoot}) {
    if (std::abs(stated / exact - 1) < 1e-10) return exact;
  }
  return stated;
}

/// An inverse flattening of 0 is a sphere's.
inline double semi_minor_axis(double semi_major, double inverse_flattening) {
  return inverse_flattening > 1 ? semi_major * (1 - 1 / inverse_flattening) : semi_major;
}

/// Nothing where the text is no coordinate system.
std::optional<WktSystem> parse_wkt(std::string_view text);

}  // namespace hogback
