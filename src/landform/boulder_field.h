// Angular blocks scattered over the ground.
//
// The map is divided into squares, each holding at most one block: the space under five steep planes and a
// tilted top. All is drawn from a hash of the square, so blocks keep their places at any resolution. They
// never overlap or overhang, and those under three cells wide are left out.
#pragma once

#include <cstdint>

#include "core/varying.h"

namespace hogback {

/// Returns the heights with the blocks on them. `size` is the side of a square in metres, and `density` the
/// chance that it holds a block.
Field scatter_boulders(const Terrain& terrain, float size, const Varying& density, std::uint64_t seed);

}  // namespace hogback
