#pragma once

#include "core/raster.h"

namespace hogback {

/// What a blur takes to lie beyond the edge.
enum class Beyond {
  mirror,  ///< the field's reflection: results stay within the data
  slope,   ///< the same slope going on: a plane stays a plane
};

/// A Gaussian blur of a field without voids. `sigma` is in cells, and the cost grows with it.
Field blur(const Field& field, double sigma, Beyond beyond = Beyond::mirror);

/// A blur whose `sigma` is a share of the map's longer side, at a cost that does not grow with it.
Field blur_broadly(const Field& field, const Grid& grid, double sigma);

}  // namespace hogback
