// Meanders, made by warping the land sideways along its large, gentle rivers.
//
// The rivers are traced, and each point is moved across its river by a sine whose wavelength grows with the
// fourth root of the drained area. The land nearby is carried along. This is not a model of bank erosion: it
// makes no cut-offs or oxbow lakes, and it can leave small dams in a river. Coasts, lakes and drawn rivers
// stay in place.
#pragma once

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

/// The parameters of the pass `meanders`, which describes them.
struct BendSettings {
  float length;      ///< a share of the map's width
  float swing;       ///< a share of the wavelength
  double max_slope;  ///< degrees
};

/// Returns the new heights.
Field bend_rivers(const Terrain& terrain, const BendSettings& settings, std::uint64_t seed,
                  const Progress& progress);

}  // namespace hogback
