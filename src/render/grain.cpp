#include "render/grain.h"

#include "filter/solid_noise.h"
#include "render/grain_shader.h"

namespace hogback {
namespace {

using math::smoothstep;

// Every value in these structs was chosen by eye. Those without a unit are plain factors or shares. A "bump"
// multiplies the gradient of noise to tilt the normal, and a "mottle" multiplies its value to vary the
// colour.

/// The noise that roughens each material. A size is that of the coarsest octave.
struct RoughnessLook {
  std::uint32_t octaves = 6;
  float next_octave = 0.42F;   ///< each octave's size, as a share of the previous one's
  float least_cosine = 0.06F;  ///< limits the foreshortening of ground that is seen edge-on
  float grass_size = 4;        ///< cells
  float grass_bump = 0.16F;
  Vec3 grass_mottle{0.3F, 0.22F, 0.2F};
  float snow_size = 4;  ///< cells
  float snow_bump = 0.05F;
  float gravel_size = 3;           ///< cells
  float gravel_bump = 0.04F;       ///< on level ground
  float gravel_steep_bump = 0.6F;  ///< added to that on a vertical face
  float gravel_mottle = 0.12F;
  float photo_size = 2.5F;  ///< cells
  float photo_bump = 0.06F;
  float photo_black = 0.01F;  ///< added to a photo's colour, so that it is safe to divide by
};
constexpr RoughnessLook kRoughnessLook;

/// The layers of detail on rock. Their sizes are multiples of `scale`.
struct RockLook {
  float scale = 6;  ///< cells
  float rough_size = 0.45F;
  float bump = 0.13F;
  Vec3 mottle{0.17F, 0.18F, 0.18F};
  float thick_beds = 1.1F;
  float thin_beds = 0.3F;
  float large_facets = 1.5F;
  float small_facets = 0.45F;
  float visible_size = 0.6F;  ///< the share of a bed's or a facet's size that must span pixels to show
};
constexpr RockLook kRockLook;

/// Thin, level beds in rock. A seam between two beds lies where the noise is 0.
struct BeddingLook {
  Vec3 frequency{0.1F, 1.3F, 0.1F};  ///< along each axis, for a size of 1
  float warp = 0.25F;                ///< how far the bumps so far displace the beds
  float seam_width = 0.12F;          ///< in noise values
  float seam_bump = 0.5F;
  float seam_darkening = 0.18F;
  float step_width = 0.1F;  ///< the noise values to each side of 0 over which the colour changes
  float contrast = 0.3F;    ///< between pale and dark beds
  float darkening = 0.12F;  ///< of all beds, which offsets most of that brightening
};
constexpr BeddingLook kBeddingLook;

/// Flat faces on rock, which are Voronoi cells with joints (cracks) between them.
struct FacetLook {
  Vec3 frequency{1, 0.7F, 1};  ///< along each axis, for a size of 1
  float warp = 0.2F;           ///< how far the bumps so far displace the faces
  float tilt = 0.5F;           ///< the most that a face tilts, as rise over run
  float mottle = 0.12F;
  float joint_width = 0.02F;  ///< as a share of the size
  float joint_pixels = 0.6F;  ///< added to that width, so that distant joints do not alias
  float joint_start = 0.45F;  ///< joints show on faces whose random number, within ±1, is above this
  float joint_darkening = 0.4F;
};
constexpr FacetLook kFacetLook;

/// The ragged edge between two materials.
struct EdgeLook {
  float frequency = 1.7F;   ///< of its noise, for each cell
  float raggedness = 0.5F;  ///< the most by which the noise changes a material's weight, as a share
  float certain = 0.75F;    ///< a weight above this wins whatever the noise is; it follows from `raggedness`
};
constexpr EdgeLook kEdgeLook;

/// How stony each kind of loose ground is, as the argument of GrainShader::gravel.
struct GravelLook {
  float scree = 1.2F;
  float level_scree = 0.96F;  ///< scree whose normal has a y above this is a gravel bar
  float mud = 0.15F;          ///< also used for ground too distant to show cobbles
  float between_bars = 0.1F;
  float on_bars = 0.75F;              ///< added to that on the stony patches (bars) of other ground
  Vec3 bar_frequency{0.2F, 0, 0.3F};  ///< along each axis, for each metre
  float bar_start = -0.5F;            ///< the noise values over which a bar appears
  float bar_end = 0.7F;
  float drifted_sand = 0.95F;  ///< sand whose normal has a y under this was laid by wind, and has no stones
  float level_sand = 0.99F;
};
constexpr GravelLook kGravelLook;

/// Picks the material with the greatest weight, perturbed by noise so that its edge is ragged. Materials are
/// not blended, because a blend of two grains looks like neither.
std::size_t material_at(const SurfacePoint& spot, float cell) {
  const auto* strongest = std::max_element(spot.materials.begin(), spot.materials.end());
  if (*strongest > kEdgeLook.certain) return strongest - spot.materials.begin();
  const float ragged = solid_noise(spot.position * (kEdgeLook.frequency / cell), 1).value;
  std::array weights = spot.materials;
  for (std::size_t m = 0; m < weights.size(); ++m)
    weights[m] *= 1 + (m % 2 == 0 ? kEdgeLook.raggedness : -kEdgeLook.raggedness) * ragged;
  return std::max_element(weights.begin(), weights.end()) - weights.begin();
}

}  // namespace

GrainShader::GrainShader(const SurfacePoint& spot, const ViewRay& sight) : spot_(spot), sight_(sight) {
  const float cosine = std::abs(dot(spot.normal, sight.direction));
  flat_footprint_ = sight.footprint / std::sqrt(std::max(cosine, float{kRoughnessLook.least_cosine}));
}

void GrainShader::rock() {
  const float scale = kRockLook.scale * sight_.cell;
  roughen(kRockLook.rough_size * scale, kRockLook.bump, kRockLook.mottle);
  add_bedding(kRockLook.thick_beds * scale);
  add_bedding(kRockLook.thin_beds * scale);
  add_facets(kRockLook.large_facets * scale);
  add_facets(kRockLook.small_facets * scale);
}

void GrainShader::grass() {
  roughen(kRoughnessLook.grass_size * sight_.cell, kRoughnessLook.grass_bump, kRoughnessLook.grass_mottle);
  add_tufts();
}

void GrainShader::drift() { roughen(kRoughnessLook.snow_size * sight_.cell, kRoughnessLook.snow_bump, {}); }

void GrainShader::gravel(float stony, float largest) {
  roughen(kRoughnessLook.gravel_size * sight_.cell,
          kRoughnessLook.gravel_bump + kRoughnessLook.gravel_steep_bump * (1 - spot_.normal.y),
          kWhite * kRoughnessLook.gravel_mottle);
  add_stones(stony, largest);
}

/// The vertex colours already hold a blurred copy of the photo, so the tint is the ratio of the sharp photo
/// to that copy.
void GrainShader::photo(const Tile& tile) {
  roughen(kRoughnessLook.photo_size * sight_.cell, kRoughnessLook.photo_bump, {});
  const auto at = [&](float blur) {
    return tile.at(spot_.position, spot_.normal, blur) + kWhite * kRoughnessLook.photo_black;
  };
  const Vec3 baked = at(vertex_blur(sight_.cell));
  const Vec3 sharp = at(std::min(flat_footprint_, vertex_blur(sight_.cell)));
  tint_ = {sharp.x / baked.x, sharp.y / baked.y, sharp.z / baked.z};
}

DetailedSurface GrainShader::result() const {
  const Vec3 bumped = spot_.normal - (tilt_ - spot_.normal * dot(tilt_, spot_.normal));
  return {spot_.colour * tint_, unit(stone_normal_.value_or(bumped)), sunlit_};
}

/// Adds octaves of noise to the normal and the colour, from `size` metres down to the width of a pixel.
void GrainShader::roughen(float size, float bump, Vec3 mottle) {
  for (std::uint32_t octave = 0; octave < kRoughnessLook.octaves && size > flat_footprint_; ++octave) {
    const float share = visibility(size, flat_footprint_);
    // Each octave is displaced by the tilt so far, which hides the lattice of the noise.
    const NoiseSample noise = solid_noise(spot_.position * (1 / size) + tilt_, 40 + octave);
    tilt_ += noise.gradient * (bump * share);
    tint_ = tint_ * (kWhite + mottle * (noise.value * share));
    size *= kRoughnessLook.next_octave;
  }
}

/// Adds level beds about `size` metres thick, which show most on steep faces.
void GrainShader::add_bedding(float size) {
  const float share =
      visibility(kRockLook.visible_size * size, flat_footprint_) * (1 - spot_.normal.y * spot_.normal.y);
  if (share == 0) return;
  const NoiseSample noise =
      solid_noise(spot_.position * kBeddingLook.frequency * (1 / size) + tilt_ * kBeddingLook.warp, 20);
  // The noise is sharpened, so that each bed ends in a step with a dark seam under it.
  const float seam =
      1 - smoothstep(0, kBeddingLook.seam_width + flat_footprint_ / size, std::abs(noise.value));
  tilt_.y += kBeddingLook.seam_bump * share * seam * noise.gradient.y;
  const float pale = smoothstep(-kBeddingLook.step_width, kBeddingLook.step_width, noise.value);
  tint_ = tint_ * (1 + share * (kBeddingLook.contrast * pale - kBeddingLook.darkening -
                                kBeddingLook.seam_darkening * seam));
}

/// Adds flat faces about `size` metres wide, and darkens some of the joints between them.
void GrainShader::add_facets(float size) {
  const float share = visibility(kRockLook.visible_size * size, flat_footprint_);
  if (share == 0) return;
  const VoronoiSample block =
      solid_voronoi(spot_.position * kFacetLook.frequency * (1 / size) + tilt_ * kFacetLook.warp, 7);
  const float joint =
      1 -
      smoothstep(0, kFacetLook.joint_width + kFacetLook.joint_pixels * flat_footprint_ / size, block.border);
  tilt_ += block.character * (kFacetLook.tilt * share);
  const float open = smoothstep(kFacetLook.joint_start, 1, block.character.z);
  tint_ = tint_ *
          (1 + share * (kFacetLook.mottle * block.character.x - kFacetLook.joint_darkening * open * joint));
}

DetailedSurface add_grain(const SurfacePoint& spot, const Tiles& tiles, const ViewRay& sight) {
  constexpr float kCobble = GrainShader::kCobble;
  const std::size_t material = material_at(spot, sight.cell);
  const std::string_view name = kMaterials[material];
  GrainShader grain(spot, sight);
  if (tiles[material]) {
    grain.photo(*tiles[material]);
  } else if (name == "rock") {
    grain.rock();
  } else if (name == "grass") {
    grain.grass();
  } else if (name == "snow" || (name == "sand" && spot.normal.y < kGravelLook.drifted_sand)) {
    grain.drift();
  } else if (name == "scree") {
    // A gravel bar has the same sizes of stone as the sand around it, so that no stone is cut off at its
    // edge.
    grain.gravel(kGravelLook.scree,
                 spot.normal.y > kGravelLook.level_scree ? kCobble : kCobble / GrainShader::kNextStone);
  } else {
    const auto bars = [&] {
      return smoothstep(kGravelLook.bar_start, kGravelLook.bar_end,
                        solid_fractal(spot.position * kGravelLook.bar_frequency, 2, 0.5F, 3));
    };
    const float level = smoothstep(kGravelLook.drifted_sand, kGravelLook.level_sand, spot.normal.y);
    grain.gravel(name == "mud" || sight.footprint >= kCobble
                     ? kGravelLook.mud
                     : level * (kGravelLook.between_bars + kGravelLook.on_bars * bars()),
                 kCobble);
  }
  return grain.result();
}

}  // namespace hogback
