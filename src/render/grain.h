#pragma once

// Detail finer than the mesh: the grain of rock, pebbles and tufts. It exists only in pictures.

#include "mesh/tile.h"
#include "render/scene.h"

namespace hogback {

/// How a spot is seen. Directions are in the map's own frame.
struct Sight {
  Vec3 direction;
  Vec3 sun;
  float cell;       ///< of the mesh: only finer detail is added
  float footprint;  ///< the width of a pixel at the spot: only coarser detail is added
};

struct Finish {
  Vec3 colour;
  Vec3 normal;
  float sunlit = 1;  ///< 0 in the shadow of a pebble
};

Finish finish_at(const Spot& spot, const Tiles& tiles, const Sight& sight);

}  // namespace hogback
