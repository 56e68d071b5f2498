#pragma once

// Cuts steady-state valleys into existing land on one grid, and keeps the land's large shapes.
//
// A cell that drains A cells has a target slope of `gain` x (1 + A / 4)^-0.45 x `steepness`, softly limited
// to both `steepness` and `steepest`. All slopes are rise over run.
//
// Use `dissect` to add one scale of valleys, as each level of `valleys` and `refine` does. Use `settle`
// (settle.h) when the relief itself should come from the law. Unlike `settle`, this solver measures area in
// cells, leaves trunk rivers at their height, removes most of any broad change, drains closed basins, and
// lets water cross the map's edge. It knows nothing of rock: the caller includes that in `steepness` or the
// heights.

#include "core/progress.h"
#include "flow/surface.h"

namespace hogback {

/// The settings of `dissect`. Its fields have the size of the surface. The defaults were chosen by eye.
struct Dissection {
  const Field& original;  ///< the heights before any valleys were cut
  const Field& ceiling;   ///< where ridges grow above this height, the land around them is lowered
  const Field& steepness;
  /// At 0 a cell keeps its original height, and the slopes above are built from it. Empty means 1 everywhere.
  const Field& mask;
  float gain;
  float steepest;
  float lowest;         ///< the height that no valley reaches
  float trunk_cells;    ///< rivers that drain more cells than this keep their height
  float silt;           ///< the share of a closed basin's depth that is filled and not breached
  float recovery_rate;  ///< how fast land below the ceiling rises back toward it; 0 for never
  int rounds;
  std::uint64_t seed;
  float creep = 0.35F;     ///< the share of the way to a smoothed surface that hillslopes move in a round
  double broad_cells = 6;  ///< changes wider than this many cells are left to coarser levels
};

void dissect(Surface& surface, const Dissection& dissection, const Progress& progress);

}  // namespace hogback
