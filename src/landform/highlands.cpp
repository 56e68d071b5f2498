#include "landform/highlands.h"

#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "core/varying.h"
#include "filter/blur.h"
#include "filter/fractal.h"

namespace hogback {
namespace {

/// A score is made for each cell, and the highest scores become mountains. The values were chosen by eye.
struct InventedRanges {
  /// The noise whose zero lines the ranges follow, and the one with which they swell and die out.
  static constexpr Fractal crests(std::uint64_t seed) {
    return {.frequency = 1.25, .octaves = 3, .gain = 0.3, .warp = 0.5, .seed = seed};
  }
  static constexpr Fractal massifs(std::uint64_t seed) {
    return {.frequency = 2.2, .octaves = 3, .seed = seed};
  }
  /// The weight of the second, and what is added to the square of the first to round the crests.
  static constexpr float kMassifWeight = 0.4F;
  static constexpr float kCrestRounding = 0.01F;
  /// The score gained away from the sea and from rivers, in full at this share of the map's width.
  static constexpr float kInlandWeight = 0.45F;
  static constexpr float kClearance = 0.1F;
  static constexpr float kDivideWeight = 0.6F;
  /// The shares of the land that lie below the foot and the top of the mountains, and the least difference
  /// in score between the two.
  static constexpr double kLowlandShare = 0.4;
  static constexpr double kBelowTopShare = 0.985;
  static constexpr float kLeastScoreRange = 0.1F;
  /// The blur of the result, as a share of the map's width.
  static constexpr double kBlur = 0.008;
};

/// How steepness varies between regions. `hills` runs from 0 to 1. The values were chosen by eye.
struct SteepnessPatches {
  /// The noise, and the range of it that gives `hills`.
  static constexpr Fractal noise(std::uint64_t seed) {
    return {.frequency = 4.5, .octaves = 4, .gain = 0.6, .warp = 0.5, .seed = seed};
  }
  static constexpr float kFlatAt = -0.8F;
  static constexpr float kHillyAt = 1.1F;
  /// The reach of the foothills, as a share of the map's width.
  static constexpr double kFoothillBlur = 0.04;
  /// The share of the blurred highlands that is used inside a range, and outside it.
  static constexpr float kBlurInRange = 0.25F;
  static constexpr float kLeastFoothills = 0.3F;
  static constexpr float kHillyFoothills = 0.7F;
  /// The factors on the steepness of plains and of mountains where `hills` is 0, and what they gain at 1.
  static constexpr float kFlattestPlains = 0.3F;
  static constexpr float kHillyPlains = 2.6F;
  static constexpr float kLowestMountains = 0.7F;
  static constexpr float kHillyMountains = 0.6F;
};

}  // namespace

Field invent_highlands(const Grid& grid, const Raster<Water>& waters, std::uint64_t seed,
                       const Progress& progress) {
  const Field crests = fractal_field(InventedRanges::crests(hash(seed, "crests")), grid, progress);
  const Field massifs = fractal_field(InventedRanges::massifs(hash(seed, "massifs")), grid, progress);
  const Field from_sea = proximity(mark_water(waters, Water::sea)).distance;
  const Field from_rivers = proximity(mark_water(waters, Water::river)).distance;
  const auto side = static_cast<float>(grid.size.longer_side());
  // Ranges follow the lines on which one noise is 0, and swell and die out with the other.
  const Field score = map_cells(grid.size, [&](std::size_t i) {
    if (waters[i] == Water::sea) return kVoid;
    return InventedRanges::kMassifWeight * massifs[i] -
           std::sqrt(crests[i] * crests[i] + InventedRanges::kCrestRounding) +
           InventedRanges::kInlandWeight *
               math::smoothstep(0, InventedRanges::kClearance, from_sea[i] / side) +
           InventedRanges::kDivideWeight *
               math::smoothstep(0, InventedRanges::kClearance, from_rivers[i] / side);
  });
  const float foot = quantile(score, InventedRanges::kLowlandShare);
  const float top =
      std::max(quantile(score, InventedRanges::kBelowTopShare), foot + InventedRanges::kLeastScoreRange);
  return blur_broadly(
      map_cells(grid.size,
                [&](std::size_t i) {
                  const float high =
                      is_void(score[i]) ? 0 : std::clamp((score[i] - foot) / (top - foot), 0.0F, 1.0F);
                  return high * (0.5F + 0.5F * high);
                }),
      grid, InventedRanges::kBlur);
}

Field stream_steepness(const Terrain& terrain, Steepnesses range, std::uint64_t seed,
                       const Progress& progress) {
  const Grid& grid = terrain.grid();
  const Varying painted = layer_or_absent(terrain, kHighlands);
  const Field ranges =
      map_cells(grid.size, [&](std::size_t i) { return std::clamp(painted[i], 0.0F, 1.0F); });
  // The blur makes a painted range end in foothills, and not in a wall.
  const Field skirts = blur_broadly(ranges, grid, SteepnessPatches::kFoothillBlur);
  const Field patches = fractal_field(SteepnessPatches::noise(seed), grid, progress);
  return map_cells(grid.size, [&](std::size_t i) {
    const float hills = math::smoothstep(SteepnessPatches::kFlatAt, SteepnessPatches::kHillyAt, patches[i]);
    const float high = math::mix(ranges[i], skirts[i],
                                 ranges[i] > skirts[i] ? SteepnessPatches::kBlurInRange
                                                       : SteepnessPatches::kLeastFoothills +
                                                             SteepnessPatches::kHillyFoothills * hills);
    return range.plains *
               (SteepnessPatches::kFlattestPlains + SteepnessPatches::kHillyPlains * hills * hills) +
           range.mountains * high * std::sqrt(std::sqrt(high)) *
               (SteepnessPatches::kLowestMountains + SteepnessPatches::kHillyMountains * hills);
  });
}

}  // namespace hogback
