#pragma once

// Heights as 16-bit levels.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "core/raster.h"

namespace hogback {

using Levels = Raster<std::uint16_t>;

/// From the lowest height to the highest, or 1 m where they are the same.
Range own_range(const Field& height);
Range own_range(Range heights);

/// `range.low` becomes 0 and `range.high` becomes `top`, which game engines take to be 65536. Voids become 0.
/// Heights outside the range are clamped, and `warnings` says how many.
Levels to_levels(const Field& height, Range range, double top, std::vector<std::string>& warnings);

/// Gives the height that an engine reads at a sample, where 65536 stands for the top of the range. The levels
/// must outlive the function.
inline auto decoded(const Levels& levels, Range range) {
  return
      [&levels, range](int x, int y) { return range.low + levels(x, y) * (range.high - range.low) / 65536; };
}

}  // namespace hogback
