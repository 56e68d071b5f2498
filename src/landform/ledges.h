// Ledges and bulges on cliffs, as a sideways move of each vertex.
//
// Steep ground is pushed out along its fall line by a profile of beds (landform/noise_beds.h) and jointed
// blocks. This sculpts, and is not erosion. The moves can turn triangles inside out, so pass them through
// landform/untangle.h before use.
#pragma once

#include <cstdint>

#include "core/varying.h"

namespace hogback {

struct LedgeSettings {
  double cliff_angle;  ///< degrees; the push starts on ground about this steep
  Varying reach;       ///< the metres by which the boldest ledges stand out
  float spacing;       ///< metres of height from one ledge to the next
};

/// In metres, and 0 on the map's edge.
struct FoldMoves {
  Field east;
  Field south;
};

FoldMoves push_out_ledges(const Terrain& terrain, const LedgeSettings& settings, std::uint32_t seed);

}  // namespace hogback
