#include "landform/placed/stamping.h"

#include "core/math.h"
#include "core/statistics.h"
#include "filter/resample.h"
#include "filter/voids.h"
#include "landform/placed/patch_drainage.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct StampTuning {
  /// The edge of the fade is nearer by up to this share of its width.
  static constexpr float kRagged = 0.35F;
  /// Under the stamp, the old land is blurred by this share of its width.
  static constexpr double kBlur = 0.15;
  /// A hollow of the stamp's own stays closed if it is deeper than this share of its relief.
  static constexpr float kOwnHollow = 0.03F;
  /// It is lifted up to this many times, until this share of it drains.
  static constexpr int kLifts = 4;
  static constexpr double kDrainedShare = 0.95;
};

/// The stamp's heights and its weight on each cell of the patch.
struct StampImage {
  Field height;
  Field weight;
};

StampImage stamp_image(const Patch& patch, const Terrain& stamp, const StampSettings& settings) {
  const Grid& grid = stamp.grid();
  const double scale = settings.width / grid.extent();
  // It is brought to about the patch's cells first, so that it neither aliases nor shows its own.
  const double side =
      std::clamp(settings.width / patch.cell() * 1.5, 2.0, 2.0 * patch.size().longer_side() + 2);
  const Field fitted =
      resample_heights(bridge_voids(stamp.height()), grid,
                       grid.size_for(static_cast<int>(std::min<double>(side, kMaxSide))), Overshoot::removed);
  const Statistics range = statistics(fitted);
  const auto stretch = static_cast<float>(
      settings.relief ? *settings.relief / std::max(range.max - range.min, 1e-12F) : scale);
  const Point half{grid.span(grid.size.width) * grid.cell_x * scale / 2,
                   grid.span(grid.size.height) * grid.cell_y * scale / 2};
  const MapFrame own{Point{0, 0} - half, 2 * half.x / std::max(fitted.width() - 1, 1),
                     2 * half.y / std::max(fitted.height() - 1, 1)};
  const double cos = math::cos_degrees(settings.angle);
  const double sin = math::sin_degrees(settings.angle);
  const Field ragged = patch.noise(settings.width / 3, 3, 0.5, "edge");
  StampImage image{Field(patch.size()), Field(patch.size())};
  for_rows(patch.size().height, [&](int y) {
    for (int x = 0; x < patch.size().width; ++x) {
      const Point off = patch.frame().at(x, y) - settings.middle;
      const Point at{off.x * cos + off.y * sin, off.y * cos - off.x * sin};
      // The outline is a square with round corners.
      const double u = at.x * at.x / (half.x * half.x);
      const double v = at.y * at.y / (half.y * half.y);
      const auto inside = static_cast<float>(1 - std::sqrt(std::sqrt(u * u + v * v))) / settings.soft;
      const float start = StampTuning::kRagged * std::clamp(0.5F + 0.6F * ragged(x, y), 0.0F, 1.0F);
      image.weight(x, y) = math::smoothstep(start, 1, inside);
      image.height(x, y) =
          std::clamp(stretch * (value_at(fitted, own, at) - range.min), -kMaxHeight, kMaxHeight);
    }
  });
  return image;
}

}  // namespace

Regraded set_stamp(const Patch& patch, const Terrain& stamp, const StampSettings& settings) {
  const StampImage image = stamp_image(patch, stamp, settings);
  const Field& land = patch.land();
  const std::size_t cells = land.cells();
  // The stamp is lifted by the gap between it and the land where the two are blended, spread smoothly inward.
  const Field ring = map_cells(patch.size(), [&](std::size_t i) {
    return image.weight[i] * (1 - image.weight[i]) * (1 - image.weight[i]);
  });
  const Field gaps =
      map_cells(patch.size(), [&](std::size_t i) { return ring[i] * (land[i] - image.height[i]); });
  const double weight = sum_cells(cells, [&](std::size_t i) { return ring[i]; });
  const auto mean =
      static_cast<float>(weight > 0 ? sum_cells(cells, [&](std::size_t i) { return gaps[i]; }) / weight
                                    : value_at(land, patch.frame(), settings.middle));
  const Field near_gaps = patch.blurred(gaps, StampTuning::kBlur * settings.width);
  const Field near_ring = patch.blurred(ring, StampTuning::kBlur * settings.width);
  constexpr float kFaint = 0.003F;
  Field change = map_cells(patch.size(), [&](std::size_t i) {
    return image.weight[i] *
           (image.height[i] + (near_gaps[i] + kFaint * mean) / (near_ring[i] + kFaint) - land[i]);
  });
  const Field swell = patch.blurred(image.weight, settings.soft * settings.width / 8);
  const Statistics range = statistics(image.height);
  const Marks own_hollows =
      hollows_of(patch, image.height, StampTuning::kOwnHollow * (range.max - range.min));
  // On level land its valleys would lie under all that is around, so it is lifted until most of them drain.
  for (int round = 0; !settings.height && round < StampTuning::kLifts; ++round) {
    const Field height = map_cells(patch.size(), [&](std::size_t i) { return land[i] + change[i]; });
    const Field brim = without_hollows(patch.grid(), height, own_hollows, patch.progress());
    const Field depths = map_cells(
        patch.size(), [&](std::size_t i) { return image.weight[i] > 0.5F ? brim[i] - height[i] : kVoid; });
    if (statistics(depths).voids == cells) break;
    const float lift = quantile(depths, StampTuning::kDrainedShare);
    if (!(lift > 0)) break;
    for_cells(cells, [&](std::size_t i) { change[i] += lift * swell[i] * std::sqrt(image.weight[i]); });
  }
  for (int round = 0; settings.height && round < 4; ++round) {
    std::optional<std::size_t> top;
    for (std::size_t i = 0; i < cells; ++i) {
      if (image.weight[i] > 0.5F && (!top || land[i] + change[i] > land[*top] + change[*top])) top = i;
    }
    if (!top) break;
    const float lack =
        (*settings.height - land[*top] - change[*top]) / std::max(image.weight[*top] * swell[*top], 0.05F);
    for_cells(cells, [&](std::size_t i) { change[i] += lack * image.weight[i] * swell[i]; });
  }
  const Field away = patch.nearest({&settings.middle, 1}, kStampReach * settings.width).distance;
  const Field room = map_cells(patch.size(), [&](std::size_t i) {
    return static_cast<float>(kStampReach * settings.width) - away[i];
  });
  return drain_change(patch, std::move(change), room, own_hollows);
}

}  // namespace hogback
