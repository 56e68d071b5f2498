#include "landform/placed/texture.h"

#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"

namespace hogback {
namespace {

/// Chosen by eye, on the surveys bigtujunga and olympic. Blurs are sigmas in cells.
struct TextureTuning {
  /// Texture is what the first blur removes, and its strength is averaged by the second.
  static constexpr double kGrain = 1.5;
  static constexpr double kMean = 3;
  /// Its variance grows with the slope, plus this, by up to this factor.
  static constexpr float kGentle = 0.05F;
  static constexpr float kMostVariance = 2;
  /// It is added in full where the change is this many times its own height, and this far from an outlet.
  static constexpr float kFullChange = 6;
  static constexpr float kOutletCells = 5;
};

Field texture_of(const Field& height) {
  Field texture = blur(height, TextureTuning::kGrain, EdgeMode::slope);
  for_cells(height.cells(), [&](std::size_t i) { texture[i] = height[i] - texture[i]; });
  return texture;
}

Field variance_of(const Field& texture) {
  return blur(map_cells(texture.size(), [&](std::size_t i) { return texture[i] * texture[i]; }),
              TextureTuning::kMean);
}

}  // namespace

void restore_texture(const Patch& patch, const Marks& outlets, Field& change) {
  using Tuning = TextureTuning;
  const Field& old = patch.land();
  const Field fresh = map_cells(patch.size(), [&](std::size_t i) { return old[i] + change[i]; });
  const Field texture = texture_of(old);
  const Field old_variance = variance_of(texture);
  const Field new_variance =
      variance_of(map_cells(patch.size(), [&, made = texture_of(fresh)](std::size_t i) {
        // New crests and valleys are no stand-in for texture.
        return std::min(std::abs(made[i]), std::abs(texture[i]));
      }));
  const Field old_slope = blur(steepness(old, patch.grid()), Tuning::kMean);
  const Field new_slope = blur(steepness(fresh, patch.grid()), Tuning::kMean);
  const Field from_outlets = proximity(outlets).distance;
  for_cells(change.cells(), [&](std::size_t i) {
    if (!(old_variance[i] > 0)) return;
    const float wanted =
        std::min((new_slope[i] + Tuning::kGentle) / (old_slope[i] + Tuning::kGentle), Tuning::kMostVariance);
    const float gain = std::max(std::sqrt(wanted) - std::sqrt(new_variance[i] / old_variance[i]), 0.0F);
    const float room =
        math::smoothstep(0, Tuning::kFullChange, std::abs(change[i]) / std::sqrt(old_variance[i])) *
        math::smoothstep(1, Tuning::kOutletCells, from_outlets[i]);
    change[i] += gain * room * texture[i];
  });
}

}  // namespace hogback
