// Rain that is heavy where the wind climbs, and light in the rain shadow behind high ground.
//
// Each cell of a coarse grid looks upwind for the greatest climb and descent that the air has made, each
// faded by its distance. Rain grows linearly with the climb and falls exponentially with the descent. The
// wind is straight and steady, and no budget of moisture is kept.
#pragma once

#include "core/terrain.h"

namespace hogback {

/// The parameters of the pass `climate`, which describes them.
struct RainSettings {
  double wind;   ///< degrees
  float lift;    ///< for each kilometre
  float shadow;  ///< for each kilometre
  double reach;  ///< metres
};

/// Relative rainfall, with a mean of about 1.
Field orographic_rain(const Terrain& terrain, const RainSettings& settings);

}  // namespace hogback
