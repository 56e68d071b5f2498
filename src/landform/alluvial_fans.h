#pragma once

// The solver of `sediment`: moves soil from the slopes into fans and floodplains.
//
// A river needs a slope of `grade` x (the mean steepness index upstream) x A^-0.45 to carry its load, where
// the index is slope x A^0.45. A bed that is gentler fills toward that slope, and the fill spreads sideways
// in cones. Volume is balanced over the whole map, not river by river. The cones are built in turn, on one
// thread.

#include "core/progress.h"
#include "landform/ground.h"

namespace hogback {

struct FanSettings {
  float soil;         ///< metres that a bare slope of the mean steepness loses
  float grade;        ///< the slope that a river needs, as a share of that of the streams above it
  float floodplains;  ///< multiplies the depth to which large rivers bury their valley floors
  std::uint64_t seed;
};

/// Volumes in m³. What is eroded and not deposited has been carried off the land.
struct FanVolumes {
  double eroded;
  double deposited;
};

FanVolumes build_fans(Ground& ground, const FanSettings& settings, const Progress& progress);

}  // namespace hogback
