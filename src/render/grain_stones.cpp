// Pebbles and cobbles. The ground is divided into squares, and each square may hold one flattened ball.

#include "core/hash.h"
#include "filter/solid_noise.h"
#include "kernels/wide.h"
#include "render/grain_shader.h"

namespace hogback {
namespace {

/// How stones are scattered, shaped and coloured. Lengths are in squares, and a density is the share of
/// squares that hold a stone. All were chosen by eye.
struct StoneLook {
  int grades = 4;                   ///< how many sizes of stone there are
  float cobble_density = 0.05F;     ///< of the first grade, if it is no larger than a cobble
  float density = 0.22F;            ///< of the first grade otherwise, before `stony` scales it
  float density_per_grade = 0.45F;  ///< added to that for each finer grade
  float most_density = 0.55F;       ///< any more, and the stones show the rows of their squares
  float slope_start = 0.7F;         ///< the y of the ground's normal over which stones appear
  float slope_end = 0.82F;
  float least_radius = 0.16F;
  float radius_range = 0.3F;
  float squash = 1.5F;          ///< a stone's width over its height
  float centre_height = 0.25F;  ///< above the ground, as a share of the radius
  float search_height = 0.6F;   ///< a ray is tested against the squares that it passes lower than this
  float search_length = 6.0F;   ///< but no further back from the spot than this
  float search_step = 0.4F;
  float darkest = 0.55F;  ///< the least brightness of a stone, as a multiple of the ground's
  float brightness_range = 0.7F;
  Vec3 warm_tint{0.1F, -0.02F, -0.2F};  ///< added to the tint for each unit of warmth
  float cool_share = 0.6F;              ///< the share of stones that are cooler than the ground
  float side_light = 0.75F;             ///< multiplies the colour of a stone's side
  float top_light = 0.3F;               ///< added to that on its top
  float chip_frequency = 1.3F;          ///< of the flat faces, for each unit of the normal
  float chip_shift = 40;                ///< the most that their pattern is shifted, so that stones differ
  float chip_tilt = 0.35F;              ///< the most that a face changes each component of the normal
};
constexpr StoneLook kStoneLook;

/// The result of testing a ray against the stone of one square.
struct StoneTest {
  float margin;  ///< positive if the square has a stone and the ray hits it
  Vec3 outward;  ///< from the stone's centre to the hit
  std::uint32_t bits;
};

}  // namespace

/// Tries each grade of stone from the coarsest down, until one hides the spot or they are too small to see.
void GrainShader::add_stones(float stony, float largest) {
  float size = largest;
  for (int grade = 0; grade < kStoneLook.grades && visibility(size, sight_.footprint) > 0; ++grade) {
    const float density =
        grade == 0 && size <= kCobble
            ? kStoneLook.cobble_density
            : stony * (kStoneLook.density + kStoneLook.density_per_grade * static_cast<float>(grade));
    if (add_stone_grade(size, std::min(density, float{kStoneLook.most_density}))) return;
    size *= kNextStone;
  }
}

/// Adds the stones of one grade and their shadows, and returns whether a stone hides the spot.
bool GrainShader::add_stone_grade(float size, float density) {
  const float share = visibility(size, sight_.footprint);
  // Steep ground gets no stones. A stone is drawn on the ground that it hides, so it would be cut off at that
  // ground's outline.
  density *= math::smoothstep(kStoneLook.slope_start, kStoneLook.slope_end, spot_.normal.y);
  if (density == 0) return false;
  const std::optional<Stone> stone = first_stone(sight_.direction, size, density);
  if (!stone) {
    if (sunlit_ > 0 && first_stone(sight_.sun * -1, size, density)) sunlit_ *= 1 - share;
    return false;
  }
  const float shade = unit_float(stone->bits >> 32U);
  const float warmth = unit_float(hash(stone->bits, 0)) - kStoneLook.cool_share;
  // The stone is chipped into flat faces, because a perfect ball would look artificial.
  const VoronoiSample chip = flat_voronoi(
      Vec3{stone->normal.x + kStoneLook.chip_shift * shade, 0, stone->normal.z + stone->normal.y} *
          kStoneLook.chip_frequency,
      3);
  const Vec3 own =
      (kWhite * (kStoneLook.darkest + kStoneLook.brightness_range * shade) + kStoneLook.warm_tint * warmth) *
      (kStoneLook.side_light + kStoneLook.top_light * stone->normal.y);
  tint_ = tint_ * mix(kWhite, own, share);
  stone_normal_ =
      mix(spot_.normal, stone->normal + chip.character * kStoneLook.chip_tilt + (spot_.normal - kUp), share);
  return true;
}

/// Returns the first stone that a ray hits on its way to the spot. The squares are `size` metres wide.
std::optional<GrainShader::Stone> GrainShader::first_stone(Vec3 direction, float size, float density) const {
  const Vec3 way = unit(levelled(direction) * Vec3{1, kStoneLook.squash, 1});
  const Vec3 end{spot_.position.x / size, 0, spot_.position.z / size};
  // This far from the origin, floats are too coarse to place a stone within its square.
  if (std::abs(end.x) + std::abs(end.z) > 1e6F) return std::nullopt;
  const auto salt = static_cast<std::uint32_t>(size * 1e4F);
  const auto last = static_cast<int>(
      std::min(kStoneLook.search_height / std::max(-way.y, 1e-3F), float{kStoneLook.search_length}) /
      kStoneLook.search_step);
  // All the steps are tested at once, in vectors. There must be more than search_length / search_step.
  constexpr std::size_t kSteps = 16;
  const auto test_step = [=](int step) {
    const Vec3 square = staggered_square(end - way * (kStoneLook.search_step * static_cast<float>(step)));
    const std::uint32_t bits = square_bits(square, salt);
    const auto share = [=](unsigned byte) {
      return static_cast<float>(static_cast<int>((bits >> (8 * byte)) & 255U)) * (1.0F / 255);
    };
    const float radius = kStoneLook.least_radius + kStoneLook.radius_range * share(1) * share(1);
    const Vec3 to_end = end - square -
                        Vec3{radius + (1 - 2 * radius) * share(2), kStoneLook.centre_height * radius,
                             radius + (1 - 2 * radius) * share(3)};
    const float along = dot(to_end, way);
    const float discriminant = along * along - dot(to_end, to_end) + radius * radius;
    const float depth = along + std::sqrt(std::abs(discriminant));
    return StoneTest{std::min({density - share(0), discriminant, depth}), to_end - way * depth, bits};
  };
  std::array<float, kSteps> margins{};
  wide_loop(0, kSteps, [test_step, out = margins.data()](std::size_t step) {
    out[step] = test_step(static_cast<int>(step)).margin;
  });
  for (int step = last; step >= 0; --step) {
    if (margins[step] <= 0) continue;
    const StoneTest hit = test_step(step);
    return Stone{unit(hit.outward * Vec3{1, kStoneLook.squash, 1}), hash(hit.bits, 0)};
  }
  return std::nullopt;
}

}  // namespace hogback
