#pragma once

// The basin graph of Cordonnier, Bovy and Braun (2019): where each closed basin overflows.

#include <cstdint>
#include <vector>

#include "core/raster.h"

namespace hogback {

struct Spill {
  std::uint32_t inside = 0;  ///< the basin's own cell at its pass
  std::uint32_t beyond = 0;  ///< the neighbour that takes the overflow
  float level = 0;           ///< of the lake, which may be held up by a pass further down
};

/// `labels` gives each cell's basin: 0 for all that reaches an outlet, as every cell on the edge must,
/// and 1 to `pits` for the rest. Returns a spill for each label; that of 0 is infinitely low.
std::vector<Spill> find_spills(const Field& height, const Raster<std::uint32_t>& labels, std::size_t pits);

}  // namespace hogback
