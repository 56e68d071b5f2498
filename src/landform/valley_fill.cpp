#include "landform/valley_fill.h"

#include "filter/blur.h"
#include "filter/slope.h"
#include "flow/router.h"

namespace hogback {
namespace {

/// The constants of `fill_valleys`, chosen by eye on hillshades of the built-in recipes.
struct ValleyFillTuning {
  /// The Router's `wander`.
  static constexpr float kWander = 0.7F;
  /// How many times water is routed and the floors are spread.
  static constexpr int kRounds = 2;
  /// How far around a cell its hills are measured, as a share of the map.
  static constexpr double kHillsWidth = 0.015;
  /// A river's size is the share of the map that it drains, to this power.
  static constexpr float kSizeExponent = 0.3F;
  /// The beds of rivers under this size are not raised.
  static constexpr float kSmallestRiver = 0.07F;
  /// The depth of a floor over its width, as a multiple of the land's mean slope.
  static constexpr double kDepthPerWidth = 0.25;
  /// A bed rises at most this share of the way to its banks, or it would stand out as a dyke.
  static constexpr float kMaxBankShare = 0.7F;
  /// A stream over this share of the size of the one that it joins is the main stream.
  static constexpr float kMainStreamShare = 0.7F;
  /// The share of its fall that the filling may take from a main stream.
  static constexpr float kMainStreamFallLost = 0.5F;
  /// A floor's slope is divided by 1 + this x the river's size squared, with that term limited to the
  /// maximum.
  static constexpr float kFlattening = 1000;
  static constexpr float kMaxFlattening = 25;

  /// The blur over seams has a sigma of the longer side divided by this, and at least the minimum, in cells.
  static constexpr double kSidePerSeamBlur = 850;
  static constexpr double kMinSeamBlur = 0.5;
  /// The share by which that blur may thicken the sediment.
  static constexpr float kMaxSeamThickening = 0.25F;
};

/// The size of the river at each entry, in the catchment's `scratch(0)`.
float* river_sizes(Catchment& river, const Grid& grid) {
  float* size = river.scratch(0);
  const auto share = static_cast<float>(grid.cell_area() / (grid.extent() * grid.extent()));
  river.accumulate(size, [&](std::size_t) { return share; });
  river.raise_to_power(size, ValleyFillTuning::kSizeExponent);
  return size;
}

/// Smooths away the seams between neighbouring streams' sediment.
void smooth_sediment(Field& height, const Field& bedrock) {
  const Field smooth = blur(height,
                            std::max(height.size().longer_side() / ValleyFillTuning::kSidePerSeamBlur,
                                     ValleyFillTuning::kMinSeamBlur),
                            EdgeMode::slope);
  for_cells(smooth.cells(), [&](std::size_t i) {
    height[i] = std::clamp(smooth[i], bedrock[i],
                           height[i] + ValleyFillTuning::kMaxSeamThickening * (height[i] - bedrock[i]));
  });
}

/// Raises the bed of each river by its size. `hills` is the mean slope around each cell.
void raise_river_beds(Ground& ground, Router& router, const Field& hills, const Varying& width) {
  const Field banks = blur_broadly(ground.height, ground.grid, ValleyFillTuning::kHillsWidth);
  // All rivers of one size get the same depth, so floors are wide between gentle banks and narrow in a gorge.
  const auto rise = static_cast<float>(ValleyFillTuning::kDepthPerWidth * ground.grid.extent() *
                                       mean_on_ground(ground, [&](std::size_t i) { return hills[i]; }));
  router.for_catchments([&](Catchment& river) {
    const float* size = river_sizes(river, ground.grid);
    float* depth = river.scratch(1);
    river.for_entries([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      const float wanted = (size[k] - ValleyFillTuning::kSmallestRiver) * width[cell] * rise;
      const float room = ValleyFillTuning::kMaxBankShare * (banks[cell] - ground.height[cell]);
      depth[k] = ground.sites[cell] < Site::sea ? std::max(std::min(wanted, room), 0.0F) : 0;
    });
    // A main stream keeps part of its fall, or a deep floor in a gorge would drown the basin above it.
    river.downstream([&](std::size_t k) {
      const std::size_t next = river.receiver(k);
      const float fall = std::max(ground.height[river.cell(k)] - ground.height[river.cell(next)], 0.0F);
      if (size[k] > ValleyFillTuning::kMainStreamShare * size[next])
        depth[next] = std::min(depth[next], depth[k] + ValleyFillTuning::kMainStreamFallLost * fall);
    });
    river.for_entries([&](std::size_t k) { ground.height[river.cell(k)] += depth[k]; });
  });
}

/// Raises each cell to at least a gentle slope up from its receiver. That slope is almost level on large
/// rivers.
void spread_valley_floors(Ground& ground, Router& router, const Field& hills, float slope) {
  router.for_catchments([&](Catchment& river) {
    const float* size = river_sizes(river, ground.grid);
    river.upstream([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      const float rise =
          slope * hills[cell] * router.distance(cell) /
          (1 + std::min(ValleyFillTuning::kFlattening * size[k] * size[k], ValleyFillTuning::kMaxFlattening));
      ground.height[cell] =
          std::max(ground.height[cell], ground.height[river.cell(river.receiver(k))] + rise);
    });
  });
}

}  // namespace

void fill_valleys(Ground& ground, const ValleyFillSettings& settings, const Progress& progress) {
  Field bedrock = ground.height;
  const Field hills =
      blur_broadly(steepness(bedrock, ground.grid), ground.grid, ValleyFillTuning::kHillsWidth);
  Router router(ground, progress, ValleyFillTuning::kWander, settings.seed);
  for (int round = 0; round < ValleyFillTuning::kRounds; ++round) {
    router.route();
    if (round == 0) raise_river_beds(ground, router, hills, settings.width);
    spread_valley_floors(ground, router, hills, settings.slope);
    smooth_sediment(ground.height, bedrock);
    progress.report((round + 1.0) / ValleyFillTuning::kRounds);
  }
  // Going back to the old heights and blending toward the new ones applies the mask.
  const Field filled = std::exchange(ground.height, std::move(bedrock));
  ground.blend_toward(filled);
}

}  // namespace hogback
