#pragma once

// What plants and snow both feel of the ground that they lie on.

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

class Exposure {
 public:
  Exposure(const Terrain& terrain, std::uint64_t seed, const Progress& progress);

  struct Spot {
    float slope;   ///< rise over run
    float sunny;   ///< from -1 on a cliff that faces north to 1 on one that faces south
    float hollow;  ///< from -1 on a crest to 1 in a gully
    float patchy;  ///< noise, mostly within ±1
  };
  [[nodiscard]] Spot at(int x, int y) const;

 private:
  const Terrain& terrain_;
  Field surroundings_;
  Field patches_;
  float reach_;  // of the surroundings, in metres
};

}  // namespace hogback
