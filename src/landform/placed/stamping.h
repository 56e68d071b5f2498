#pragma once

// Sets a heightmap into the land: the solver of `stamp`.

#include "landform/placed/regrade.h"

namespace hogback {

struct StampSettings {
  Point middle;
  double width;
  double angle;
  std::optional<float> relief;
  std::optional<float> height;
  float soft;
};

/// Nothing changes farther from a stamp's middle than this many times its width.
inline constexpr double kStampReach = 0.95;

Regraded set_stamp(const Patch& patch, const Terrain& stamp, const StampSettings& settings);

}  // namespace hogback
