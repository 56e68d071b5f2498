#pragma once

// Gives crests and hollows back the sharp line that a coarse grid rounds off.
//
// Across a ridge, the finest band of the world's heights is a wave. Its height and its gradient give the
// wave's phase at any point, and with that the harmonics that turn a sine into a wave of straight flanks.

#include "landform/local/tile.h"

namespace hogback::local {

class Creases {
 public:
  Creases() = default;
  /// `crests` and `hollows` say how much each kind of line is sharpened, from 0 to 1.
  Creases(const Field& height, Field crests, Field hollows, double cell, std::uint64_t seed);

  /// What is to be added to the smooth land.
  [[nodiscard]] Plane relief(const Tile& tile) const;

  /// How much deeper a hollow that runs through this cell of the world becomes.
  [[nodiscard]] float deepening(std::size_t cell) const;

  [[nodiscard]] std::size_t bytes() const {
    return (2 + bands_.size() * (sizeof(Band) / sizeof(Field))) * crests_.cells() * sizeof(float);
  }

 private:
  /// The heights between two blurs.
  struct Band {
    Field wave;
    Field rise_east;  // its gradient, on a scale where that has the wave's own amplitude
    Field rise_south;
    Field bend_cos;  // its curvature, times the cosine and sine of twice the direction across the line
    Field bend_sin;
  };

  std::vector<Band> bands_;
  Field crests_;
  Field hollows_;
  Noise jags_;
};

}  // namespace hogback::local
