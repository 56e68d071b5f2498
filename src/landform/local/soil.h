#pragma once

// The unevenness of soil, from swells of a few decimetres down to grit. It comes in patches.

#include "landform/local/outcrops.h"

namespace hogback::local {

/// `floor` is 1 on a valley's floor. `bed` is 1 in a stream's bed, which stays smooth so that it runs
/// downhill.
void roughen(const Tile& tile, const World& world, const GroundSettings& settings, const RockCover& rock,
             const Plane& floor, const Plane& bed, Plane& height);

}  // namespace hogback::local
