#pragma once

#include "core/terrain.h"
#include "render/picture.h"

namespace hogback {

/// Colours for the heights of one land.
class LandTints {
 public:
  /// `sea` is positive on the sea, or empty.
  LandTints(const Terrain& terrain, const Field& sea);

  [[nodiscard]] Colour at(float height) const;
  [[nodiscard]] float low() const { return low_; }
  [[nodiscard]] float high() const { return high_; }

 private:
  float low_;
  float high_;
  float bend_;  // spreads the colours over the heights that most of the land has
  float top_;   // how far up the colours it reaches: only high land turns white
};

/// The land in its tints, lit from the north-west. It goes on under the sea, so that a coast can be laid over
/// it.
Picture tinted_relief(const Terrain& terrain, const LandTints& tints, const Field& sea, Size size);

/// The sea, paler toward the shore and darker with depth. It goes on over the land.
Picture tinted_sea(const Terrain& terrain, const Field& sea, Size size);

}  // namespace hogback
