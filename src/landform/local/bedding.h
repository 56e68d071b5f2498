#pragma once

// The grain of the bedrock: beds that dip one way over the whole map, and two sets of joints across them.

#include "landform/local/tile.h"

namespace hogback::local {

class Bedding {
 public:
  Bedding(const Tile& tile, bool level, std::uint64_t seed);

  /// How hard the rock is at these heights, within about ±1. A band runs on across spurs and valleys.
  [[nodiscard]] Plane bands(const Plane& height) const;

  /// How far the blocks at these heights stand out, in metres: the sum of every size that the cells can hold.
  /// It may be anything where `needed` is not above `least`.
  [[nodiscard]] Plane blocks(const Plane& height, const Plane& needed, float least) const;

 private:
  const Tile& tile_;
  std::uint64_t seed_;
  float strike_x_ = 0;
  float strike_y_ = 0;
  float dip_sin_ = 0;
  float dip_cos_ = 0;
  Plane down_dip_;      // metres across the map, the way that the beds go down
  Plane along_strike_;  // and at right angles to that
};

}  // namespace hogback::local
