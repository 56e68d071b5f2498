#include "render/grain.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/solid_noise.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

using math::smoothstep;

constexpr Vec3 kWhite{1, 1, 1};
constexpr float kCobble = 0.62F;     // metres
constexpr float kNextStone = 0.38F;  // the size of each grade of stone against the last

class Grain {
 public:
  Grain(const Spot& spot, const Sight& sight) : spot_(spot), sight_(sight) {
    const float grazing = std::abs(dot(spot.normal, sight.direction));
    flat_footprint_ = sight.footprint / std::sqrt(std::max(grazing, 0.06F));
  }

  void rock() {
    const float largest = 6 * sight_.cell;
    roughen(0.45F * largest, 0.13F, {0.17F, 0.18F, 0.18F});
    bed(1.1F * largest);
    bed(0.3F * largest);
    facet(1.5F * largest);
    facet(0.45F * largest);
  }

  void grass() {
    roughen(4 * sight_.cell, 0.16F, {0.3F, 0.22F, 0.2F});
    grow_tufts();
  }

  void snow() { roughen(4 * sight_.cell, 0.05F, {}); }

  /// `stony` is the share of places for a stone that hold one.
  void gravel(float stony, float largest) {
    roughen(3 * sight_.cell, 0.04F + 0.6F * (1 - spot_.normal.y), kWhite * 0.12F);
    float size = largest;
    for (int level = 0; level < 4 && visibility(size, sight_.footprint) > 0; ++level) {
      if (scatter_stones(size, std::min(level == 0 && size <= kCobble
                                            ? 0.05F
                                            : stony * (0.22F + 0.45F * static_cast<float>(level)),
                                        0.9F)))
        return;
      size *= kNextStone;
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
    for (std::uint32_t octave = 0; octave < 6 && size > flat_footprint_; ++octave) {
      const float share = visibility(size, flat_footprint_);
      // Displaced by the tilt so far, which hides the lattice.
      const NoiseSample noise = solid_noise(spot_.position * (1 / size) + tilt_, 40 + octave);
      tilt_ += noise.gradient * (bump * share);
      tint_ = tint_ * (kWhite + mottle * (noise.value * share));
      size *= 0.42F;
    }
  }

  /// Thin, level beds.
  void bed(float size) {
    const float share = visibility(0.6F * size, flat_footprint_) * (1 - spot_.normal.y * spot_.normal.y);
    if (share == 0) return;
    const NoiseSample noise =
        solid_noise(spot_.position * Vec3{0.1F, 1.3F, 0.1F} * (1 / size) + tilt_ * 0.25F, 20);
    // Sharpened, so that each bed ends in a step with a dark seam under it.
    const float seam = 1 - smoothstep(0, 0.12F + flat_footprint_ / size, std::abs(noise.value));
    tilt_.y += 0.5F * share * seam * noise.gradient.y;
    tint_ = tint_ * (1 + share * (0.3F * smoothstep(-0.1F, 0.1F, noise.value) - 0.12F - 0.18F * seam));
  }

  /// Flat faces, with some of the joints between them open.
  void facet(float size) {
    const float share = visibility(0.6F * size, flat_footprint_);
    if (share == 0) return;
    const VoronoiSample block =
        solid_voronoi(spot_.position * Vec3{1, 0.7F, 1} * (1 / size) + tilt_ * 0.2F, 7);
    const float joint = 1 - smoothstep(0, 0.02F + 0.6F * flat_footprint_ / size, block.border);
    tilt_ += block.character * (0.5F * share);
    tint_ =
        tint_ *
        (1 + share * (0.12F * block.character.x - 0.4F * smoothstep(0.45F, 1, block.character.z) * joint));
  }

  /// The direction of a ray where the ground is sheared level, so that y is the height above it.
  [[nodiscard]] Vec3 levelled(Vec3 direction) const {
    return {direction.x, dot(direction, spot_.normal) / std::max(spot_.normal.y, 0.5F), direction.z};
  }

  struct Stone {
    Vec3 normal;
    std::uint64_t bits;
  };

  struct Try {
    float margin;  ///< positive where the ray meets a stone
    Vec3 outward;
    std::uint32_t bits;
  };

  /// The first stone on a ray that ends on the ground at the spot. Each square of `size` may hold one
  /// flattened ball; the ray is tried against those that it passes low over.
  [[nodiscard]] std::optional<Stone> first_stone(Vec3 direction, float size, float density) const {
    constexpr float kSquash = 1.5F;
    const Vec3 way = unit(levelled(direction) * Vec3{1, kSquash, 1});
    const Vec3 end{spot_.position.x / size, 0, spot_.position.z / size};
    if (std::abs(end.x) + std::abs(end.z) > 1e6F) return std::nullopt;
    const auto salt = static_cast<std::uint32_t>(size * 1e4F);
    const auto last = static_cast<int>(std::min(0.6F / std::max(-way.y, 1e-3F), 6.0F) / 0.4F);
    // All the steps are tried at once, in vectors.
    constexpr std::size_t kSteps = 16;
    const auto try_step = [=](int step) {
      const Vec3 square = staggered_square(end - way * (0.4F * static_cast<float>(step)));
      const std::uint32_t bits = square_bits(square, salt);
      const auto share = [=](unsigned byte) {
        return static_cast<float>(static_cast<int>((bits >> (8 * byte)) & 255U)) * (1.0F / 255);
      };
      const float radius = 0.16F + 0.3F * share(1) * share(1);
      const Vec3 to_end =
          end - square -
          Vec3{radius + (1 - 2 * radius) * share(2), 0.25F * radius, radius + (1 - 2 * radius) * share(3)};
      const float along = dot(to_end, way);
      const float clearance = along * along - dot(to_end, to_end) + radius * radius;
      const float depth = along + std::sqrt(std::abs(clearance));
      return Try{std::min({density - share(0), clearance, depth}), to_end - way * depth, bits};
    };
    std::array<float, kSteps> margins{};
    wide_loop(0, kSteps, [try_step, out = margins.data()](std::size_t step) {
      out[step] = try_step(static_cast<int>(step)).margin;
    });
    for (int step = last; step >= 0; --step) {
      if (margins[step] <= 0) continue;
      const Try hit = try_step(step);
      return Stone{unit(hit.outward * Vec3{1, kSquash, 1}), hash(hit.bits, 0)};
    }
    return std::nullopt;
  }

  /// Returns whether the spot is hidden by a stone.
  bool scatter_stones(float size, float density) {
    // Stones are drawn on the ground that they hide, so they would be cut off where that ground ends.
    const float share = visibility(size, sight_.footprint);
    density *= smoothstep(0.7F, 0.82F, spot_.normal.y);
    if (density == 0) return false;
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

  /// Each square may hold a tuft: a fan of blades that faces the viewer. The first blade on the ray wins.
  void grow_tufts() {
    constexpr float kSquare = 0.34F;
    constexpr float kTallest = 0.5F;
    const float share = visibility(0.6F * kTallest, sight_.footprint);
    const Vec3 way = levelled(sight_.direction);
    const float run = length(way * Vec3{1, 0, 1});
    if (share == 0 || run < 0.1F || std::abs(spot_.position.x) + std::abs(spot_.position.z) > 1e5F) return;
    const Vec3 back = way * Vec3{-1 / run, 0, -1 / run};
    const float climb = std::max(-way.y / run, 0.07F);
    const float lush = 0.72F + 0.3F * solid_noise(spot_.position * 0.6F, 5).value;
    for (auto step = static_cast<int>(lush * kTallest / climb / (0.6F * kSquare)); step >= 0; --step) {
      const Vec3 over = (spot_.position + back * (0.6F * kSquare * static_cast<float>(step))) * (1 / kSquare);
      const Vec3 square = staggered_square(over);
      const std::uint64_t bits = hash(square_bits(square, 1), 0);
      const Vec3 root =
          (square + Vec3{unit_float(bits), 0, unit_float(bits >> 12U)}) * kSquare - spot_.position;
      const float up = dot(root, back) * climb;
      const float aside = root.x * back.z - root.z * back.x;
      if (up <= 0 || std::abs(aside) > 0.75F * up + 0.04F) continue;
      const float lean = aside / (up + 0.06F);
      const float blade = unit_float(hash(bits, static_cast<std::int64_t>(std::floor(lean * 24))));
      const float tallest = lush * kTallest * (0.45F + 0.55F * unit_float(bits >> 24U));
      const float along = std::sqrt(up * up + aside * aside) / tallest;
      if (along > 1.15F * blade * blade + 0.12F) continue;
      const Vec3 tip =
          mix(Vec3{1.05F, 1.15F, 0.95F}, {1.9F, 1.6F, 1.7F}, smoothstep(0.4F, 1, unit_float(bits >> 40U)));
      tint_ = tint_ * mix(kWhite, mix({0.4F, 0.45F, 0.35F}, tip, along) * (0.8F + 0.4F * blade), share);
      tilt_ = tilt_ * (1 - share) + Vec3{back.z, 0, -back.x} * (0.5F * lean * share);
      return;
    }
    tint_ = tint_ * mix(kWhite, {0.8F, 0.7F, 0.7F}, share);
  }

  /// As std::floor, which does not vectorise.
  static int whole_below(float value) {
    const auto whole = static_cast<int>(value);
    return whole - (static_cast<float>(whole) > value ? 1 : 0);
  }

  /// The corner of the unit square under a point. Each row is shifted, or the columns would show.
  static Vec3 staggered_square(Vec3 point) {
    const auto row = static_cast<float>(whole_below(point.z));
    const float shift = row * 0.618F - static_cast<float>(whole_below(row * 0.618F));
    return {static_cast<float>(whole_below(point.x - shift)) + shift, 0, row};
  }

  static std::uint32_t square_bits(Vec3 square, std::uint32_t salt) {
    std::uint32_t bits = static_cast<std::uint32_t>(whole_below(square.x)) * 0x9E3779B1U +
                         static_cast<std::uint32_t>(static_cast<int>(square.z)) * 0x85EBCA77U + salt;
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return bits ^ (bits >> 16U);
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
  const auto* strongest = std::max_element(spot.materials.begin(), spot.materials.end());
  if (*strongest > 0.75F) return strongest - spot.materials.begin();  // which no raggedness can overturn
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
  } else if (name == "snow") {
    grain.snow();
  } else if (name == "scree") {
    // A gravel bar has the same stones as the sand around it, so that none is cut off at its edge.
    grain.gravel(1.2F, spot.normal.y > 0.96F ? kCobble : kCobble / kNextStone);
  } else {
    const auto bars = [&] {
      return smoothstep(-0.5F, 0.7F, solid_fractal(spot.position * Vec3{0.2F, 0, 0.3F}, 2, 0.5F, 3));
    };
    grain.gravel(name == "mud" || sight.footprint >= kCobble ? 0.15F : 0.1F + 0.75F * bars(), kCobble);
  }
  return grain.finish();
}

}  // namespace hogback
