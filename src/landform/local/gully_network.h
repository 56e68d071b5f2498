#pragma once

// Routes water over scattered points. Drained area is counted over a few steps only, which bounds the reach.

#include "landform/local/tile.h"

namespace hogback::local {

/// There is one point near each sample of a window of a lattice.
struct GullyNetwork {
  /// The steps over which area is gathered, and that smooth each line.
  static constexpr int kAreaSteps = 26;
  static constexpr int kSmoothingSteps = 2;

  Field x;  ///< metres
  Field y;
  Field height;
  Raster<std::uint32_t> receiver;  ///< a pit, and a point on the edge, is its own
  Field area;                      ///< the sum of the runoff upstream
};

/// `bumps` are metres that turn the water aside, so that it gathers on an even slope, but never uphill.
GullyNetwork route_gullies(const Lattice& lattice, const Window& window, const Field& height,
                           const Field& bumps, const Field& runoff, std::uint64_t seed);

}  // namespace hogback::local
