#pragma once

// Shapes the land for a river whose course is known.

#include "landform/placed/regrade.h"

namespace hogback {

struct RiverValley {
  Patch patch;
  double reach;
  Regraded ground;
};

/// Lowers the land to the river's floodplain, with walls of about `wall_slope`, and deepens the side valleys
/// to meet it. `reach` counts from the river's line.
RiverValley cut_valley(const Terrain& terrain, const std::vector<Station>& course, float wall_slope,
                       std::optional<double> reach, std::uint64_t seed, const Progress& progress);

}  // namespace hogback
