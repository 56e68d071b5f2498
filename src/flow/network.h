// Rivers as lines. They are traced from the heights when wanted, so they always agree with the land.
#pragma once

#include <vector>

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

struct RiverPoint {
  float x;      ///< the column of a sample
  float y;      ///< its row
  float level;  ///< of the water, in metres; it never rises downstream
  float area;   ///< drained here, in m²
};

/// A stretch of river from a source or a confluence to the next confluence or its mouth.
struct Reach {
  /// Two or more, going downstream. The last is the first of the reach below.
  std::vector<RiverPoint> points;
  int downstream = -1;  ///< the index of that reach, which is lower than this one's; -1 at a mouth
  double area = 0;      ///< drained at its lower end, in m²
  int order = 1;        ///< Strahler's
  float width = 0;      ///< metres
  bool drawn = false;   ///< whether it follows the layer `drawn`
};

/// Traces every stream that drains at least 1/6000 of the map, or that follows the layer `drawn`. Rivers
/// continue through lakes that overflow.
std::vector<Reach> trace_rivers(const Terrain& terrain, const Progress& progress = {});

}  // namespace hogback
