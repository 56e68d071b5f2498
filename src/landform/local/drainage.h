#pragma once

#include <vector>

#include "core/progress.h"
#include "flow/surface.h"

namespace hogback::local {

/// Where water goes on the world's grid.
struct Drainage {
  Raster<std::uint32_t> receiver;    ///< an outlet is its own
  Field area;                        ///< drained through each cell, in m²
  Field ponding;                     ///< metres of water on it, were every hollow full
  std::vector<std::uint32_t> order;  ///< every cell that has a receiver, after that receiver
};

Drainage find_drainage(const Surface& surface, const Progress& progress);

}  // namespace hogback::local
