// The local conditions that plants and snow both respond to: slope, aspect, shelter and a patchy noise.
//
// Shelter is the depth below a blurred copy of the land. Aspect takes the sun to be in the south, as in the
// northern hemisphere, and no shadows are cast.
#pragma once

#include "core/progress.h"
#include "core/terrain.h"
#include "filter/slope.h"
#include "kernels/wide.h"

namespace hogback {

/// How aspect and shelter are measured. The values were chosen by eye.
struct ExposureScales {
  /// The size of the hollows that count, as a share of the map's width.
  static constexpr double kShelterSize = 1.0 / 250;
  /// The depth, as a share of that size, at which `hollow` is a half.
  static constexpr float kHalfShelter = 0.12F;
  /// The weights in `sunny` of the cell's own slope and of the whole hillside's.
  static constexpr float kLocalAspect = 0.25F;
  static constexpr float kHillsideAspect = 1.1F;
};

class Exposure {
 public:
  Exposure(const Terrain& terrain, std::uint64_t seed, const Progress& progress);

  struct Spot {
    float slope;   ///< rise over run
    float sunny;   ///< from -1 on a cliff that faces north to 1 on one that faces south
    float hollow;  ///< from -1 on a crest to 1 in a gully
    float patchy;  ///< noise, mostly within ±1
  };

  /// The field of `value(cell, spot)`. It is called in a `wide_loop`, so it should capture only by value.
  template <class Value>
  [[nodiscard]] Field map(const Value& value) const {
    Field out(terrain_.size());
    for_rows(out.height(), [&](int y) {
      const GradientRow up(terrain_.height(), terrain_.grid(), y);
      // Aspect comes mostly from the blurred land, or else each rill would show as a stripe.
      const GradientRow hillside(surroundings_, terrain_.grid(), y);
      wide_loop(
          0, out.width(),
          [value, first = out.index(0, y), east = up.east.data(), south = up.south.data(),
           broad = hillside.south.data(), around = surroundings_.row(y), height = terrain_.height().row(y),
           patch = patches_.row(y), reach = reach_, row = out.row(y)](std::size_t x) {
            const float below = (around[x] - height[x]) / reach;
            row[x] =
                value(first + x, Spot{std::sqrt(east[x] * east[x] + south[x] * south[x]),
                                      std::clamp(-ExposureScales::kLocalAspect * south[x] -
                                                     ExposureScales::kHillsideAspect * broad[x],
                                                 -1.0F, 1.0F),
                                      below / (ExposureScales::kHalfShelter + std::abs(below)), patch[x]});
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
