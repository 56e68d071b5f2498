#include "render/grain.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

using math::smoothstep;

constexpr Vec3 kWhite{1, 1, 1};

class Grain {
 public:
  Grain(const Spot& spot, const Sight& sight) : spot_(spot), sight_(sight) {
    const float grazing = std::abs(dot(spot.normal, sight.direction));
    flat_footprint_ = sight.footprint / std::sqrt(std::max(grazing, 0.06F));
  }

  void rock() {
    const float largest = 6 * sight_.cell;
    roughen(0.6F * largest, 0.22F, {0.17F, 0.18F, 0.18F});
    bed(0.45F * largest);
    facet(1.1F * largest);
    facet(0.3F * largest);
  }

  void grass() {
    roughen(2.5F * sight_.cell, 0.1F, {0.2F, 0.15F, 0.12F});
    grow_tufts();
  }

  /// `stony` is the share of places for a stone that hold one.
  void gravel(float stony, float largest) {
    roughen(2.5F * sight_.cell, 0.05F, kWhite * 0.09F);
    float size = largest;
    for (int level = 0; level < 4 && visibility(size, sight_.footprint) > 0; ++level, size *= 0.38F) {
      if (scatter_stones(size, std::min(stony * (0.22F + 0.45F * static_cast<float>(level)), 0.9F))) return;
    }
  }

  /// The vertices hold the photo blurred, so only what they lack is added.
  void photo(const Tile& tile) {
    roughen(2.5F * sight_.cell, 0.06F, {});
    const auto at = [&](float blur) { return tile.at(spot_.position, spot_.normal, blur) + kWhite * 0.01F; };
    const Vec3 baked = at(vertex_blur(sight_.cell));
    const Vec3 sharp = at(std::min(flat_footprint_, vertex_blur(sight_.cell)));
    tint_ = {sharp.x / baked.x, sharp.y / baked.y, sharp.z / baked.z};
  }

  [[nodiscard]] Finish finish() const {
    const Vec3 bumped = spot_.normal - (tilt_ - spot_.normal * dot(tilt_, spot_.normal));
    return {spot_.colour * tint_, unit(stone_normal_.value_or(bumped)), sunlit_};
  }

 private:
  /// How clearly a feature of this size shows. Near one pixel it would only be noise.
  static float visibility(float size, float footprint) { return smoothstep(footprint, 3 * footprint, size); }

  void roughen(float size, float bump, Vec3 mottle) {
    for (std::uint32_t octave = 0; octave < 6 && size > flat_footprint_; ++octave, size *= 0.42F) {
      const float share = visibility(size, flat_footprint_);
      // Displaced by the tilt so far, which hides the lattice.
      const NoiseSample noise = solid_noise(spot_.position * (1 / size) + tilt_, 40 + octave);
      tilt_ += noise.gradient * (bump * share);
      tint_ = tint_ * (kWhite + mottle * (noise.value * share));
    }
  }

  /// Thin, level beds.
  void bed(float size) {
    const float share = visibility(0.6F * size, flat_footprint_) * (1 - spot_.normal.y * spot_.normal.y);
    const NoiseSample noise =
        solid_noise(spot_.position * Vec3{0.12F, 1.6F, 0.12F} * (1 / size) + tilt_ * 0.6F, 20);
    tilt_.y += 0.22F * share * noise.gradient.y;
    tint_ = tint_ * (1 + 0.14F * share * noise.value);
  }

  /// Flat faces, with some of the joints between them open.
  void facet(float size) {
    const float share = visibility(0.6F * size, flat_footprint_);
    if (share == 0) return;
    const VoronoiSample block =
        solid_voronoi(spot_.position * Vec3{1, 0.7F, 1} * (1 / size) + tilt_ * 0.2F, 7);
    const float joint = 1 - smoothstep(0, 0.02F + 0.6F * flat_footprint_ / size, block.border);
    tilt_ += block.character * (0.38F * share);
    tint_ =
        tint_ *
        (1 + share * (0.12F * block.character.x - 0.5F * smoothstep(0.1F, 0.9F, block.character.z) * joint));
  }

  /// The direction of a ray where the ground is sheared level, so that y is the height above it.
  [[nodiscard]] Vec3 levelled(Vec3 direction) const {
    return {direction.x, dot(direction, spot_.normal) / std::max(spot_.normal.y, 0.5F), direction.z};
  }

  struct Stone {
    Vec3 normal;
    std::uint64_t bits;
  };

  /// The first stone on a ray that ends on the ground at the spot. Each square of `size` may hold one
  /// flattened ball; the ray is tried against those that it passes low over.
  [[nodiscard]] std::optional<Stone> first_stone(Vec3 direction, float size, float density) const {
    constexpr float kSquash = 1.5F;
    const Vec3 way = unit(levelled(direction) * Vec3{1, kSquash, 1});
    const Vec3 end{spot_.position.x / size, 0, spot_.position.z / size};
    if (std::abs(end.x) + std::abs(end.z) > 1e6F) return std::nullopt;
    for (auto step = static_cast<int>(std::min(0.6F / std::max(-way.y, 1e-3F), 6.0F) / 0.4F); step >= 0;
         --step) {
      const Vec3 over = end - way * (0.4F * static_cast<float>(step));
      const Vec3 square{std::floor(over.x), 0, std::floor(over.z)};
      const std::uint64_t bits =
          hash(static_cast<std::int64_t>(square.x) * 0x100003 + static_cast<std::int64_t>(size * 1e4F),
               static_cast<std::int64_t>(square.z));
      const auto share = [&](unsigned byte) { return static_cast<float>((bits >> (8 * byte)) & 255U) / 255; };
      if (share(0) >= density) continue;
      const float radius = 0.16F + 0.3F * share(1) * share(1);
      const Vec3 to_end =
          end - square -
          Vec3{radius + (1 - 2 * radius) * share(2), 0.25F * radius, radius + (1 - 2 * radius) * share(3)};
      const float along = dot(to_end, way);
      const float clearance = along * along - dot(to_end, to_end) + radius * radius;
      if (clearance > 0 && along + std::sqrt(clearance) > 0)
        return Stone{unit((to_end - way * (along + std::sqrt(clearance))) * Vec3{1, kSquash, 1}), bits};
    }
    return std::nullopt;
  }

  /// Returns whether the spot is hidden by a stone.
  bool scatter_stones(float size, float density) {
    // Stones are drawn on the ground that they hide, so they would be cut off where that ground ends.
    const float share = visibility(size, sight_.footprint);
    density *= smoothstep(0.7F, 0.82F, spot_.normal.y);
    const std::optional<Stone> stone = first_stone(sight_.direction, size, density);
    if (!stone) {
      if (sunlit_ > 0 && first_stone(sight_.sun * -1, size, density)) sunlit_ *= 1 - share;
      return false;
    }
    const float shade = unit_float(stone->bits >> 32U);
    const float warmth = unit_float(hash(stone->bits, 0)) - 0.6F;
    // Chipped into faces, as a perfect ball would look made.
    const VoronoiSample chip =
        flat_voronoi(Vec3{stone->normal.x + 40 * shade, 0, stone->normal.z + stone->normal.y} * 1.3F, 3);
    const Vec3 own = (kWhite * (0.55F + 0.7F * shade) + Vec3{0.1F, -0.02F, -0.2F} * warmth) *
                     (0.75F + 0.3F * stone->normal.y);
    tint_ = tint_ * mix(kWhite, own, share);
    stone_normal_ = mix(spot_.normal, stone->normal + chip.character * 0.35F + (spot_.normal - kUp), share);
    return true;
  }

  /// Follows the ray down through the grass in shells: it stops at the first that a blade reaches.
  void grow_tufts() {
    constexpr float kTallest = 0.45F;
    constexpr int kShells = 10;
    const float share = visibility(0.6F * kTallest, sight_.footprint);
    if (share == 0) return;
    const Vec3 way = levelled(sight_.direction);
    const float blade = sight_.footprint < 0.02F ? 0.02F : sight_.footprint < 0.045F ? 0.045F : 0.1F;
    for (int shell = kShells; shell >= 0; --shell) {
      const float up = static_cast<float>(shell) / kShells;
      const Vec3 at = (spot_.position - way * (up * kTallest / std::max(-way.y, 0.16F))) * Vec3{1, 0, 1};
      const NoiseSample tuft = solid_noise(at * 2.3F, 5);
      const float tallest = 0.5F + 0.5F * tuft.value;
      if (up > tallest && shell > 0) continue;
      const float blades = solid_noise((at + tuft.gradient * (0.06F * up)) * (1 / blade), 6).value;
      if (up > tallest * (0.55F + 0.45F * blades) && shell > 0) continue;
      tint_ = tint_ * mix(kWhite,
                          Vec3{0.42F, 0.5F, 0.42F} + Vec3{1.45F, 1.2F, 1.3F} * up + kWhite * (0.2F * blades),
                          share);
      tilt_ += tuft.gradient * Vec3{0.25F * share, 0, 0.25F * share};
      return;
    }
  }

  const Spot& spot_;
  const Sight& sight_;
  float flat_footprint_;  // for detail that lies flat on the ground, and is foreshortened
  Vec3 tint_ = kWhite;
  Vec3 tilt_;
  std::optional<Vec3> stone_normal_;
  float sunlit_ = 1;
};

/// The strongest material takes the spot, with a ragged edge: a blend of two grains looks like neither.
std::size_t material_at(const Spot& spot, float cell) {
  const float ragged = solid_noise(spot.position * (1.7F / cell), 1).value;
  std::array claims = spot.materials;
  for (std::size_t m = 0; m < claims.size(); ++m) claims[m] *= 1 + (m % 2 == 0 ? 0.5F : -0.5F) * ragged;
  return std::max_element(claims.begin(), claims.end()) - claims.begin();
}

}  // namespace

Finish finish_at(const Spot& spot, const Tiles& tiles, const Sight& sight) {
  const std::size_t material = material_at(spot, sight.cell);
  const std::string_view name = kMaterials[material];
  Grain grain(spot, sight);
  if (tiles[material]) {
    grain.photo(*tiles[material]);
  } else if (name == "rock") {
    grain.rock();
  } else if (name == "grass") {
    grain.grass();
  } else if (name == "scree") {
    grain.gravel(1.2F, 1.1F);
  } else {
    const float bars =
        smoothstep(-0.5F, 0.7F, solid_fractal(spot.position * Vec3{0.2F, 0, 0.3F}, 2, 0.5F, 3));
    grain.gravel(name == "mud" ? 0.15F : 0.1F + 0.75F * bars, 0.62F);
  }
  return grain.finish();
}

}  // namespace hogback
