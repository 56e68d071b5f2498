// Tufts of grass. The ground is divided into squares, and each holds a fan of blades that faces the viewer.

#include "core/hash.h"
#include "filter/solid_noise.h"
#include "render/grain_shader.h"

namespace hogback {
namespace {

/// The shape and colour of tufts. All were chosen by eye. Those without a unit are plain factors or shares.
struct TuftLook {
  float square = 0.34F;       ///< metres between tufts
  float tallest = 0.5F;       ///< metres
  float visible_size = 0.6F;  ///< the share of that height that must span pixels to show
  float search_step = 0.6F;   ///< along the ray, in squares
  float least_run = 0.1F;     ///< a ray with a smaller level component looks straight down, and sees no fans
  float least_climb = 0.07F;  ///< rise over run; it limits how far back a level ray is followed
  float lushness = 0.72F;     ///< the mean factor on the height of tufts
  float lushness_range = 0.3F;   ///< the most that patches differ from it
  float patch_frequency = 0.6F;  ///< for each metre
  float shortest = 0.45F;        ///< a tuft's height, as a share of the most in its patch
  float height_range = 0.55F;
  float fan_spread = 0.75F;       ///< the half width that a fan gains for each metre of height
  float base_half_width = 0.04F;  ///< metres
  float fan_origin = 0.06F;       ///< metres below the ground at which the blades meet
  float blades = 24;              ///< for each unit of lean (run over rise)
  float shortest_blade = 0.12F;   ///< as a share of the tuft's height
  float blade_range = 1.15F;
  float dry_start = 0.4F;      ///< tufts whose random number, from 0 to 1, is above this turn toward dry_tip
  float darkest_blade = 0.8F;  ///< the brightness of the shortest blade
  float brightness_range = 0.4F;
  float lean_tilt = 0.5F;  ///< how much a blade's lean tilts its normal
  // These multiply the ground's colour.
  Vec3 root_tint{0.4F, 0.45F, 0.35F};
  Vec3 green_tip{1.05F, 1.15F, 0.95F};
  Vec3 dry_tip{1.9F, 1.6F, 1.7F};
  Vec3 ground_tint{0.8F, 0.7F, 0.7F};  ///< between the blades
};
constexpr TuftLook kTuftLook;

}  // namespace

/// Steps along the ray toward the spot, and takes the colour of the first blade that it hits.
void GrainShader::add_tufts() {
  const float share = visibility(kTuftLook.visible_size * kTuftLook.tallest, sight_.footprint);
  const Vec3 way = levelled(sight_.direction);
  const float run = length(way * Vec3{1, 0, 1});
  // Beyond 100 km from the origin, floats are too coarse to place a blade.
  if (share == 0 || run < kTuftLook.least_run ||
      std::abs(spot_.position.x) + std::abs(spot_.position.z) > 1e5F)
    return;
  const Vec3 back = way * Vec3{-1 / run, 0, -1 / run};
  const float climb = std::max(-way.y / run, float{kTuftLook.least_climb});
  const float lush =
      kTuftLook.lushness +
      kTuftLook.lushness_range * solid_noise(spot_.position * kTuftLook.patch_frequency, 5).value;
  constexpr float kStepMetres = kTuftLook.search_step * kTuftLook.square;
  for (auto step = static_cast<int>(lush * kTuftLook.tallest / climb / kStepMetres); step >= 0; --step) {
    const Vec3 over =
        (spot_.position + back * (kStepMetres * static_cast<float>(step))) * (1 / kTuftLook.square);
    const Vec3 square = staggered_square(over);
    const std::uint64_t bits = hash(square_bits(square, 1), 0);
    const Vec3 root =
        (square + Vec3{unit_float(bits), 0, unit_float(bits >> 12U)}) * kTuftLook.square - spot_.position;
    // The ray crosses the fan `up` metres above its root, and `aside` metres to one side.
    const float up = dot(root, back) * climb;
    const float aside = root.x * back.z - root.z * back.x;
    if (up <= 0 || std::abs(aside) > kTuftLook.fan_spread * up + kTuftLook.base_half_width) continue;
    const float lean = aside / (up + kTuftLook.fan_origin);
    const float blade =
        unit_float(hash(bits, static_cast<std::int64_t>(std::floor(lean * kTuftLook.blades))));
    const float height =
        lush * kTuftLook.tallest * (kTuftLook.shortest + kTuftLook.height_range * unit_float(bits >> 24U));
    const float along = std::sqrt(up * up + aside * aside) / height;
    if (along > kTuftLook.blade_range * blade * blade + kTuftLook.shortest_blade) continue;
    const Vec3 tip = mix(kTuftLook.green_tip, kTuftLook.dry_tip,
                         math::smoothstep(kTuftLook.dry_start, 1, unit_float(bits >> 40U)));
    const float brightness = kTuftLook.darkest_blade + kTuftLook.brightness_range * blade;
    tint_ = tint_ * mix(kWhite, mix(kTuftLook.root_tint, tip, along) * brightness, share);
    tilt_ = tilt_ * (1 - share) + Vec3{back.z, 0, -back.x} * (kTuftLook.lean_tilt * lean * share);
    return;
  }
  tint_ = tint_ * mix(kWhite, kTuftLook.ground_tint, share);
}

}  // namespace hogback
