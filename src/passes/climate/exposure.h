#pragma once

// What plants and snow both feel of the ground that they lie on.

#include "core/progress.h"
#include "core/terrain.h"
#include "filter/slope.h"
#include "kernels/wide.h"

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

  /// The field of `value(cell, spot)`, which should be fit for `wide_loop`.
  template <class Value>
  [[nodiscard]] Field map(const Value& value) const {
    Field out(terrain_.size());
    for_rows(out.height(), [&](int y) {
      const GradientRow up(terrain_.height(), terrain_.grid(), y);
      const GradientRow hillside(surroundings_, terrain_.grid(), y);  // or each rill would be a stripe
      wide_loop(
          0, out.width(),
          [value, first = out.index(0, y), east = up.east.data(), south = up.south.data(),
           broad = hillside.south.data(), around = surroundings_.row(y), height = terrain_.height().row(y),
           patch = patches_.row(y), reach = reach_, row = out.row(y)](std::size_t x) {
            const float below = (around[x] - height[x]) / reach;
            row[x] = value(first + x, Spot{std::sqrt(east[x] * east[x] + south[x] * south[x]),
                                           std::clamp(-0.25F * south[x] - 1.1F * broad[x], -1.0F, 1.0F),
                                           below / (0.12F + std::abs(below)), patch[x]});
          });
    });
    return out;
  }

 private:
  const Terrain& terrain_;
  Field surroundings_;
  Field patches_;
  float reach_;  // of the surroundings, in metres
};

}  // namespace hogback
