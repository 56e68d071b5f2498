#include "render/grain.h"

#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

using math::smoothstep;

/// What multiplies the colour, and the slope that is added to the surface.
struct Grain {
  Vec3 tint{1, 1, 1};
  Vec3 tilt;
};

/// How clearly a feature of this size shows. Below two pixels it would only be noise.
float visibility(float size, float footprint) { return smoothstep(1.2F * footprint, 3.5F * footprint, size); }

void add_roughness(Grain& grain, Vec3 position, float largest, float footprint, float bump, Vec3 mottle) {
  float size = largest;
  for (std::uint32_t octave = 0; octave < 5 && size > 1.2F * footprint; ++octave, size *= 0.42F) {
    const float share = visibility(size, footprint);
    // Turned by the tilt so far, which hides the lattice.
    const NoiseSample noise = solid_noise(position * (1 / size) + grain.tilt, 40 + octave);
    grain.tilt += noise.gradient * (bump * share);
    grain.tint = grain.tint * (Vec3{1, 1, 1} + mottle * (noise.value * share));
  }
}

/// Facets with dark joints.
void add_facets(Grain& grain, Vec3 position, float size, float footprint) {
  const float share = visibility(0.6F * size, footprint);
  if (share == 0) return;
  const VoronoiSample block = solid_voronoi(position * Vec3{1, 1.5F, 1} * (1 / size) + grain.tilt * 0.15F, 7);
  const float open = smoothstep(-0.2F, 0.9F, block.character.z);
  const float joint = 1 - smoothstep(0, 0.025F + 0.7F * footprint / size, block.border);
  grain.tilt += block.character * (0.32F * share);
  grain.tint = grain.tint * (1 + share * (0.1F * block.character.x - 0.5F * open * joint));
}

/// Rounded stones, on `density` of the ground.
void add_stones(Grain& grain, Vec3 position, float size, float density, float footprint) {
  const float share = visibility(size, footprint);
  if (share == 0 || density <= 0) return;
  const VoronoiSample stone = flat_voronoi(position * (1 / size), static_cast<std::uint32_t>(size * 1000));
  if (stone.character.x > 2 * density - 1) return;
  const float inside = std::min(1.6F * stone.border - 0.03F, 0.42F + 0.14F * stone.character.z - length(stone.offset));
  const float on = smoothstep(0, 0.03F + 0.5F * footprint / size, inside) * share;
  const float contact = smoothstep(-0.09F, 0, inside) * share;
  const Vec3 own = Vec3{0.92F, 0.95F, 1.05F} * (0.95F + 0.35F * stone.character.y) + Vec3{0.08F, 0, -0.1F} * stone.character.z;
  grain.tint = mix(grain.tint * (1 - 0.45F * contact), own, on);
  grain.tilt = mix(grain.tilt, stone.character * 0.3F - stone.offset * (3.2F * (1 - smoothstep(0, 0.3F, inside))), on);
}

Grain grain_of(std::size_t material, Vec3 position, float cell, float footprint) {
  Grain grain;
  const float largest = 2.5F * cell;
  if (kMaterials[material] == "rock") {
    add_roughness(grain, position, largest, footprint, 0.13F, {0.12F, 0.13F, 0.13F});
    add_facets(grain, position, 1.3F * largest, footprint);
    add_facets(grain, position, 0.4F * largest, footprint);
  } else if (kMaterials[material] == "grass") {
    add_roughness(grain, position * Vec3{1, 0.4F, 1}, 0.8F * largest, footprint, 0.2F, {0.3F, 0.22F, 0.18F});
  } else {
    add_roughness(grain, position, largest, footprint, 0.05F, {0.06F, 0.06F, 0.06F});
    const float density = kMaterials[material] == "scree" ? 0.75F : 0.22F + 0.4F * solid_fractal(position * Vec3{0.25F, 0, 0.5F}, 2, 0.5F, 3);
    add_stones(grain, position, 0.05F, density + 0.1F, footprint);
    add_stones(grain, position, 0.13F, 0.8F * density, footprint);
    add_stones(grain, position, 0.36F, 0.35F * density, footprint);
    if (kMaterials[material] == "scree") add_stones(grain, position, 0.95F, 0.3F, footprint);
  }
  return grain;
}

}  // namespace

Finish finish_at(const Spot& spot, const Tiles& tiles, float cell, float footprint) {
  // The strongest material takes the point, with a ragged edge, as a blend of two grains looks like neither.
  const float ragged = solid_noise(spot.position * (1.7F / cell), 1).value;
  std::size_t material = 0;
  float strongest = -1;
  for (std::size_t m = 0; m < spot.materials.size(); ++m) {
    const float claim = spot.materials[m] * (1 + (m % 2 == 0 ? 0.5F : -0.5F) * ragged);
    if (claim > strongest) std::tie(strongest, material) = std::pair(claim, m);
  }
  Grain grain = grain_of(material, spot.position, cell, footprint);
  if (const std::optional<Tile>& tile = tiles[material]) {
    // The vertices hold the photo blurred, so only what they lack is added.
    const float baked_blur = vertex_blur(cell);
    const Vec3 baked = tile->at(spot.position, spot.normal, baked_blur) + Vec3{0.01F, 0.01F, 0.01F};
    const Vec3 sharp = tile->at(spot.position, spot.normal, std::min(footprint, baked_blur)) + Vec3{0.01F, 0.01F, 0.01F};
    grain = {{sharp.x / baked.x, sharp.y / baked.y, sharp.z / baked.z}, grain.tilt * 0.4F};
  }
  return {spot.colour * grain.tint, unit(spot.normal - (grain.tilt - spot.normal * dot(grain.tilt, spot.normal)))};
}

}  // namespace hogback
