#pragma once

// The solver of `ground`: builds any window of the final grid from the world alone.
//
// In order: a smooth surface through the world's heights, its creases, the notches of its valleys, smaller
// valleys and gullies, cliffs, outcrops and boulders, floors and beds, the unevenness of the soil, and
// shores. The detail is plausible, and no recovery of true ground.

#include "landform/local/world.h"

namespace hogback::local {

/// Each has the window's size, or is empty if it is not wanted.
struct GroundLayers {
  Field height;
  Field river;
  Field river_depth;
  Field flow;  ///< along the middle of each stream, and 0 elsewhere
  Field outcrop;
  Field talus;
  Field lake_depth;
};

/// Fills the layers.
void build_ground(const World& world, const GroundSettings& settings, Size final_size, const Window& window,
                  GroundLayers& layers, const Progress& progress);

}  // namespace hogback::local
