#pragma once

// Detail finer than the mesh: the grain of rock, pebbles and tufts. It exists only in pictures.

#include "mesh/tile.h"
#include "render/scene.h"

namespace hogback {

struct Finish {
  Vec3 colour;
  Vec3 normal;
};

/// Detail from `cell` metres down to `footprint`, the width of a pixel on the ground.
Finish finish_at(const Spot& spot, const Tiles& tiles, float cell, float footprint);

}  // namespace hogback
