#include "landform/level_water.h"

#include "filter/resample.h"

namespace hogback {
namespace {

/// What counts as water. The values were chosen by eye.
struct LevelWaterTuning {
  /// The fewest cells whose eight neighbours all share their height.
  static constexpr int kMinOpenCells = 9;
  /// The share of the shore that may be lower, as at a dam or an outflow.
  static constexpr double kMaxLowShore = 0.25;
  /// The least share of the shore that is higher by more than this many steps.
  static constexpr double kMinHighShore = 0.05;
  static constexpr float kHighShoreSteps = 1.5F;
};

}  // namespace

Marks find_level_water(const Surface& surface, float step) {
  const Field& height = surface.height;
  const Size size = height.size();
  const Marks open = mark_cells(size, [&](std::size_t i) {
    return surface.sites[i] == Site::land && height[i + 1] == height[i] &&
           !touches(size, i, [&](std::size_t next) { return height[next] != height[i]; });
  });
  Marks seen(size, 0);
  Marks water(size, 0);
  for (const std::uint32_t start : marked_cells(open)) {
    if (seen[start] != 0) continue;
    seen[start] = 1;
    Region patch{start};
    int open_cells = 0;
    double shore = 0;
    double low = 0;
    double high = 0;
    for (std::size_t n = 0; n < patch.size(); ++n) {
      check_cancelled();
      open_cells += open[patch[n]];
      for_neighbours(size, patch[n], [&](std::size_t next, std::uint8_t) {
        if (!is_ground(surface.sites[next])) return;
        const float rise = height[next] - height[start];
        if (rise != 0) {
          ++shore;
          low += rise < 0 ? 1 : 0;
          high += rise > LevelWaterTuning::kHighShoreSteps * step ? 1 : 0;
        } else if (seen[next] == 0) {
          seen[next] = 1;
          patch.push_back(static_cast<std::uint32_t>(next));
        }
      });
    }
    if (open_cells < LevelWaterTuning::kMinOpenCells || low > LevelWaterTuning::kMaxLowShore * shore ||
        high <= LevelWaterTuning::kMinHighShore * shore)
      continue;
    for (const std::size_t cell : patch) water[cell] = 1;
  }
  return water;
}

void flood_level_water(const Marks& water, const Surface& old, Surface& fine) {
  if (marked_cells(water).empty()) return;
  const Size from = old.grid.size;
  const Size to = fine.grid.size;
  const Field wet = resample(map_cells(from, [&](std::size_t i) { return static_cast<float>(water[i]); }),
                             old.grid, to, Interpolation::linear);
  const Raster<std::uint32_t> nearest = proximity(water).nearest;
  const Field levels = map_cells(from, [&](std::size_t i) { return old.height[nearest[i]]; });
  for_cells(to.cells(), [&](std::size_t i) {
    if (wet[i] <= 0.5F || !is_ground(fine.sites[i])) return;
    const auto [x, y] = place_of(to, i);
    fine.height[i] = levels(static_cast<int>((x + 0.5) * from.width / to.width),
                            static_cast<int>((y + 0.5) * from.height / to.height));
    fine.sites[i] = Site::sea;
  });
}

}  // namespace hogback
