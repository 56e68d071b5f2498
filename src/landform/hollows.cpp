#include "landform/hollows.h"

#include "core/statistics.h"
#include "filter/slope.h"
#include "flow/router.h"

namespace hogback {
namespace {

/// A hollow may be as deep as the side of a square of its area, times this multiple of this quantile of the
/// land's slopes. They were chosen so that the basins of noise stay as they are.
struct ShaftTuning {
  static constexpr float kSlopeMultiple = 3;
  static constexpr double kSlopeQuantile = 0.9;
};

}  // namespace

Field raised_for_short_cuts(const Surface& surface, int reach, const Progress& progress) {
  Field raised = surface.height;
  Router router(surface, progress);
  router.route();
  if (router.pits() == 0) return raised;
  router.for_catchments([&](Catchment& river) {
    float* floor = river.scratch(0);  // set only on the entries that are under water
    const auto water = [&](std::size_t k) {
      return k < river.outlets() ? surface.height[river.cell(k)] : router.water_level(river.cell(k));
    };
    const auto drowned = [&](std::size_t k) { return water(k) > surface.height[river.cell(k)]; };
    river.upstream([&](std::size_t k) {
      if (!drowned(k)) return;
      std::size_t below = river.receiver(k);
      if (drowned(below) && water(below) == water(k)) {
        floor[k] = floor[below];
      } else {
        for (int step = 0; step < reach && below >= river.outlets(); ++step) below = river.receiver(below);
        floor[k] = std::min(water(below), water(k));
      }
      raised[river.cell(k)] = std::max(surface.height[river.cell(k)], floor[k]);
    });
  });
  return raised;
}

Field without_shafts(const Surface& surface, const Progress& progress) {
  const Field& height = surface.height;
  const Field slope = steepness(height, surface.grid);
  const float steep = sampled_quantile(height.size(), ShaftTuning::kSlopeQuantile, [&](std::size_t i) {
    return is_ground(surface.sites[i]) && slope[i] > 0 ? slope[i] : kVoid;
  });
  const float rise = ShaftTuning::kSlopeMultiple * steep * static_cast<float>(surface.grid.widest_cell());
  Router router(surface, progress);
  router.route();
  Field raised = height;
  std::vector<float> levels;
  for (const Region& pond : router.ponds()) {
    progress.check();
    levels.clear();
    for (const std::size_t cell : pond) levels.push_back(height[cell]);
    std::sort(levels.begin(), levels.end());
    levels.push_back(router.lake_level(pond.front()));
    // Every contour is tested, because a shaft may lie in the floor of a wide basin.
    float floor = levels.front();
    for (std::size_t inside = 1; inside < levels.size(); ++inside)
      floor = std::max(floor, levels[inside] - rise * std::sqrt(static_cast<float>(inside)));
    for (const std::size_t cell : pond) raised[cell] = std::max(height[cell], floor);
  }
  return raised;
}

}  // namespace hogback
