#pragma once

// One level of `valleys` or `refine`: land on one grid settles toward the slopes that its rivers ask for.

#include "core/progress.h"
#include "flow/surface.h"

namespace hogback {

/// A cell that drains A cells asks for a slope of `gain` x (1 + A / 4)^-0.45 x `steepness`, softly held
/// under both `steepness` and `steepest`. All are rise over run.
struct Dissection {
  const Field& original;  ///< the land before any level, on this grid
  const Field& ceiling;   ///< where ridges grow above this, the land around them sinks
  const Field& steepness;
  const Field&
      freedom;  ///< at 0 a cell is pinned to the original, and the land is built from it; may be empty
  float gain;
  float steepest;
  float lowest;       ///< the height that no valley reaches
  float trunk_cells;  ///< rivers that drain more than this keep their height
  float silt;         ///< the share of a closed basin's depth that is filled and not breached
  float rebound;      ///< how fast land that has sunk below the ceiling rises again
  int rounds;
  std::uint64_t seed;
  float creep = 0.35F;     ///< the share of the way to a smoothed surface that hillslopes go in a round
  double broad_cells = 6;  ///< changes wider than this belong to coarser levels
};

void dissect(Surface& surface, const Dissection& dissection, const Progress& progress);

}  // namespace hogback
