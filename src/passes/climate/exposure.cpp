#include "passes/climate/exposure.h"

#include "filter/blur.h"
#include "filter/voids.h"
#include "passes/generate/fractal.h"

namespace hogback {
namespace {

constexpr double kShelter = 1.0 / 250;  // the size of the hollows that count, as a share of the map

}  // namespace

Exposure::Exposure(const Terrain& terrain, std::uint64_t seed, const Progress& progress)
    : terrain_(terrain),
      surroundings_(blur_broadly(bridge_voids(terrain.height()), terrain.grid(), kShelter)),
      patches_(fractal_field({.frequency = 9, .octaves = 7, .gain = 0.68, .seed = seed}, terrain.grid(),
                             progress)),
      reach_(static_cast<float>(kShelter * terrain.grid().extent())) {}

}  // namespace hogback
