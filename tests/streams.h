#pragma once

// Drainage worked out afresh from heights, in a way that shares nothing with the engine's router.

#include <vector>

#include "core/terrain.h"

namespace hogback::test {

struct Streams {
  /// Floods from the map's edge and from `outlets`, and sends each cell down its steepest way.
  explicit Streams(const Field& height, const std::function<bool(std::size_t)>& outlets = {});

  /// The cell that is `steps` downstream, or -1 if the water has ended by then.
  [[nodiscard]] int below(int cell, int steps) const;

  /// The mean of cos(2 x the angle) between each channel and the other streams 4 to 12 cells to its sides.
  [[nodiscard]] double parallelism() const;

  /// The mean length of 32 steps of channel, sampled at every fourth, against the straight line.
  [[nodiscard]] double sinuosity() const;

  /// Places where two channels meet that each drain this many cells, and of which `counts` holds.
  [[nodiscard]] int forks(float least, const std::function<bool(std::size_t)>& counts) const;

  static constexpr float kChannel = 40;  ///< cells drained

  Raster<int> receiver;  ///< -1 at an outlet
  Field area;            ///< in cells
  Field ponded;          ///< how deep water would stand
};

}  // namespace hogback::test
