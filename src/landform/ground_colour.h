// The colour map of the land, baked from the weights of its materials.
//
// Each material's colour, or its photo, is tinted by noise and by concavity. The results are averaged by
// weight and darkened by occlusion. The noises fill space, so cliffs do not stretch them. There is no
// sunlight in the result. The terrain must have kMaterials, `concavity` and `occlusion`. With any photo, the
// loop is not vectorised.
#pragma once

#include <array>
#include <optional>

#include "core/progress.h"
#include "core/varying.h"
#include "mesh/tile.h"

namespace hogback {

/// The parameters of the pass `colour`, which describes them. Colours are in linear light.
struct GroundPalette {
  Vec3 rock, scree, sand, mud, grass, forest, snow;
  std::optional<Vec3> beds;
  float variety;
  Varying extra;
  Vec3 extra_colour;
};

/// Red, green and blue, from 0 to 1. Voids are black.
std::array<Field, 3> ground_colour(const Terrain& terrain, const GroundPalette& palette, const Tiles& tiles,
                                   std::uint64_t seed, const Progress& progress);

}  // namespace hogback
