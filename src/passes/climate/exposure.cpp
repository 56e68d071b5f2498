#include "passes/climate/exposure.h"

#include "filter/blur.h"
#include "filter/slope.h"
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

Exposure::Spot Exposure::at(int x, int y) const {
  const Gradient up = gradient_at(terrain_.height(), terrain_.grid(), x, y);
  const Gradient hillside =
      gradient_at(surroundings_, terrain_.grid(), x, y);  // or each rill would be a stripe
  const float square = up.x * up.x + up.y * up.y;
  const float below = (surroundings_(x, y) - terrain_.height()(x, y)) / reach_;
  return {std::sqrt(square), std::clamp(-0.25F * up.y - 1.1F * hillside.y, -1.0F, 1.0F),
          below / (0.12F + std::abs(below)), patches_(x, y)};
}

}  // namespace hogback
