#pragma once

// Depression handling: finds where each closed depression (a basin that drains to a pit) overflows, with the
// basin graph of Cordonnier, Bovy and Braun (2019).

#include <cstdint>
#include <vector>

#include "core/raster.h"

namespace hogback {

/// Which of several equally high saddles water takes.
enum class Ties : std::uint8_t {
  shuffled,  ///< rivers on level ground favour no direction, but distant land can change the choice
  by_place,  ///< the first in the raster
};

/// The saddle over which a depression overflows.
struct Spill {
  std::uint32_t inside = 0;  ///< the cell on the basin's own side of the saddle
  std::uint32_t beyond = 0;  ///< the neighbour that takes the overflow
  float level = 0;           ///< the lake's height, which a higher saddle downstream may set
};

/// Returns the spill of each basin, indexed by label. `labels` gives each cell's basin: 0 for cells that
/// drain to an outlet, which must include the whole edge, and 1 to `pits` for the depressions. The level of
/// basin 0 is minus infinity.
std::vector<Spill> find_spills(const Field& height, const Raster<std::uint32_t>& labels, std::size_t pits,
                               Ties ties);

}  // namespace hogback
