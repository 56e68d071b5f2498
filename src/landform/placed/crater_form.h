#pragma once

// The form of a crater: a level floor, a gullied wall, a raised rim and a blanket of ejecta.

#include "landform/placed/regrade.h"

namespace hogback {

/// Nothing changes farther from a crater's middle than this many times its radius.
inline constexpr double kCraterReach = 3;

struct CraterSettings {
  Point middle;
  double radius;
  std::optional<float> height;
  std::optional<float> depth;
};

struct SunkCrater {
  Regraded ground;
  Marks floor;
  float floor_level;
  Points rim;
};

SunkCrater sink_crater(const Patch& patch, const CraterSettings& settings);

}  // namespace hogback
