#include "landform/exposure.h"

#include "filter/blur.h"
#include "filter/fractal.h"
#include "filter/voids.h"

namespace hogback {
namespace {

/// The noise that keeps the edges of forest and snow from following contours. The values were chosen by eye.
struct ExposureNoise {
  /// Its high gain keeps the edges ragged at every scale.
  static constexpr Fractal patches(std::uint64_t seed) {
    return {.frequency = 9, .octaves = 7, .gain = 0.68, .seed = seed};
  }
};

}  // namespace

Exposure::Exposure(const Terrain& terrain, std::uint64_t seed, const Progress& progress)
    : terrain_(terrain),
      surroundings_(
          blur_broadly(bridge_voids(terrain.height()), terrain.grid(), ExposureScales::kShelterSize)),
      patches_(fractal_field(ExposureNoise::patches(seed), terrain.grid(), progress)),
      reach_(static_cast<float>(ExposureScales::kShelterSize * terrain.grid().extent())) {}

}  // namespace hogback
