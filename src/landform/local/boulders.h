#pragma once

// Fallen blocks. Each lies within one square of a lattice, so a sample need look at no other square.

#include "landform/local/tile.h"

namespace hogback::local {

/// The height of the boulders above the ground. `abundance` is 1 where they lie thickest.
Plane boulders(const Tile& tile, const Plane& abundance, std::uint64_t seed);

}  // namespace hogback::local
