#pragma once

// What the two steady-state solvers, `settle` and `dissect`, have in common.
//
// Where rivers cut down as fast as the land rises, slope = steepness x A^-concavity for drained area A
// (Flint's law). Both solvers work in rounds: they route water, integrate that slope upstream, move the land
// part of the way to the result, and smooth the hillslopes. Their headers say which one to use. Their
// floating-point operations come in different orders, even in the soft limit on slope, so sharing them would
// change released land.

#include "filter/regions.h"
#include "flow/surface.h"

namespace hogback {

/// The exponent in Flint's law. This is the customary reference value for real rivers.
inline constexpr float kRiverConcavity = 0.45F;

/// The constants of a round in either solver. The first two were chosen by eye.
struct SteadyState {
  /// The share of the way to its target height that a cell moves in one round.
  static constexpr float kRelaxation = 0.35F;
  /// The Router's `wander`, which keeps rivers off the grid's eight directions.
  static constexpr float kWander = 0.85F;
  /// Each cell's share of hillslope creep is stored in a byte, and this value stands for all of it.
  static constexpr float kFullCreep = 255;
};

/// The cells of land on the edge of the map or of the survey.
inline Region rim_cells(const Surface& surface) {
  return marked_cells(
      mark_cells(surface.height.size(), [&](std::size_t i) { return surface.sites[i] == Site::rim; }));
}

}  // namespace hogback
