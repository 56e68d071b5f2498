#pragma once

// The solver of `uplift`: finds the land at which rivers cut down as fast as it rises.
//
// The stream-power law balances at slope = (rate x pattern / k) x A^-0.45. `settle` finds that state on ever
// finer grids, inside a MirrorMargin. There are no time steps: `years` only limits how high the land can have
// risen. The terrain's heights set the base levels and guide the first rivers.

#include <optional>

#include "core/progress.h"
#include "core/terrain.h"
#include "core/varying.h"

namespace hogback {

struct UpliftSettings {
  float rate;                   ///< metres a year
  Varying pattern;              ///< multiplies the rate
  Varying k;                    ///< erodibility, in m^0.1 a year
  std::optional<double> years;  ///< how long the land has risen; absent for full steady state
  float steepest;               ///< rise over run, in soft rock
  float hill_length;            ///< metres that water runs before it cuts a channel
  float concavity;              ///< replaces the exponent 0.45
  Varying base;                 ///< cells at a half or more keep their height and take water away
  int outlets;                  ///< how many rivers leave the margin, if there is no water and no `base`
  int coarsest;                 ///< samples along the map's longer side on the first level
  std::uint64_t seed;
  Field sketch{};  ///< heights whose large shapes the land is to have, without voids; may be empty
};

/// The terrain's new heights. Seas and lakes keep their beds, and all other land stays above sea level.
/// Throws an InputError where the map with its margin is under 3 samples wide.
Field uplifted_heights(const Terrain& terrain, const UpliftSettings& settings, const Progress& progress);

}  // namespace hogback
