#pragma once

// The coarse-to-fine loop of `valleys`, `uplift` and `refine`.
//
// The longer side doubles from one level to the next, and the last level has the final size. Maps of
// different sizes pass through the same coarse levels with the same seeds, so they get the same large shapes.

#include <cstdint>
#include <functional>
#include <vector>

#include "core/progress.h"
#include "core/raster.h"

namespace hogback {

/// One grid of a coarse-to-fine solve.
struct GridLevel {
  Size size;
  /// The longer side that doubling gave. Only on the last level can it differ from that of `size`.
  int nominal_side;
  std::uint64_t seed;
  /// The share of all the work that is done when this level ends.
  double done;
};

/// How a solver chooses its levels. The solvers differ in `snap_share` and `seed_by`, and must go on
/// differing, because both decide the land that a released recipe gives.
struct LevelSchedule {
  enum class SeedBy { nominal_side, actual_side };
  enum class CostBy { longer_side, cells };

  int first_side;  ///< samples along the longer side of the first level
  /// A level whose side would exceed this share of the final side takes the final size, and is the last.
  double snap_share;
  std::uint64_t seed;
  SeedBy seed_by = SeedBy::nominal_side;  ///< which side is hashed with `seed` to seed a level
  CostBy cost_by = CostBy::longer_side;   ///< what the reported progress is proportional to
  int min_side = 1;                       ///< the fewest samples along either side of a coarse level
};

/// The levels from coarse to fine; there is at least one. The last has `final_size`, and the others have the
/// proportions of `grid`.
std::vector<GridLevel> plan_levels(const Grid& grid, Size final_size, const LevelSchedule& schedule);

/// Calls `solve` for each level in turn, with that level's part of `progress`.
void for_levels(const std::vector<GridLevel>& levels, const Progress& progress,
                const std::function<void(const GridLevel&, const Progress&)>& solve);

/// Resamples heights to `size` and displaces them sideways by noise, by up to about `bend` of the new cells,
/// so that their valleys do not follow the lines of the old grid.
Field enlarge_and_bend(const Field& height, const Grid& grid, Size size, float bend, std::uint64_t seed,
                       const Progress& progress);

}  // namespace hogback
