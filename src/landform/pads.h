#pragma once

// The solver of `pad`: lays level floors one after another, with the result that `lay_floor` gives for each.
//
// The map is cut into tiles, and a pad visits only those that it can change. So the cost follows the ground
// that is moved, and not the cells times the pads.

#include <optional>
#include <vector>

#include "core/parameter.h"
#include "landform/floor.h"

namespace hogback {

struct PadShape {
  double half_width;  ///< metres
  bool square;
  std::optional<float> level;  ///< without it, each pad is cut down to its lowest ground
};

/// What became of a pad.
struct LaidPad {
  Point middle;
  std::optional<float> level;  ///< missing if it touches no land and was left out
  float reach = 0;             ///< metres from its edge to the farthest ground that it moved
  float most_moved = 0;        ///< metres
};

std::vector<LaidPad> lay_pads(Terrain& terrain, const Points& middles, const PadShape& shape,
                              const Banks& banks);

}  // namespace hogback
