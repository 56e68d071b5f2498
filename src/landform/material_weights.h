// The splat map: how much of each material covers each cell.
//
// This gathers the slope, the streams and two noises, and applies landform/material_rules.h to every cell.
// The noises fill space, so cliffs do not stretch them. The terrain must have the layer `concavity`; other
// layers are used if present.
#pragma once

#include <array>
#include <optional>

#include "core/progress.h"
#include "core/varying.h"

namespace hogback {

/// The parameters of the pass `materials`, which describes them.
struct MaterialSettings {
  Varying rock_angle;             ///< degrees
  std::optional<float> sediment;  ///< metres
  Varying cover;
  std::optional<float> patches;  ///< metres
  bool ground;
};

/// One field for each of kMaterials. They add up to 1, except on voids, where all are 0.
std::array<Field, kMaterials.size()> material_weights(const Terrain& terrain,
                                                      const MaterialSettings& settings, std::uint64_t seed,
                                                      const Progress& progress);

/// How many cells away a layer can change the weights.
int material_reach(const Grid& grid, bool ground);

}  // namespace hogback
