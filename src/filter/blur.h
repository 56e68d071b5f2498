#pragma once

#include "core/raster.h"

namespace hogback {

/// What a blur assumes about the values beyond the map's edge.
enum class EdgeMode {
  mirror,  ///< The field is reflected, so results stay within the range of the data.
  slope,   ///< The slope continues, so a plane stays a plane.
};

/// How many cells away a value still counts in `blur`.
inline int blur_reach(double sigma) { return static_cast<int>(std::ceil(3 * sigma)); }

/// A Gaussian blur of a field without voids. `sigma` is in cells, and the cost grows with it.
Field blur(const Field& field, double sigma, EdgeMode beyond = EdgeMode::mirror);

/// A blur whose `sigma` is a share of the map's longer side, at a cost that does not grow with it.
Field blur_broadly(const Field& field, const Grid& grid, double sigma);

}  // namespace hogback
