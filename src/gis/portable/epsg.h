#pragma once

// The little of the EPSG dataset that cells and heights need. portable/epsg.py compiles it in.

#include <span>

namespace hogback {

struct EpsgSystem {
  enum class Kind { geographic, heights, depths, transverse_mercator, mercator, other_projection };

  int code;
  Kind kind;
  double unit;  ///< in metres or radians
  double semi_major;
  double semi_minor;
  double scale;  ///< of a projection
  double false_northing;
};

/// In the order of their codes.
std::span<const EpsgSystem> epsg_systems();

}  // namespace hogback
