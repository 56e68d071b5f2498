#include "landform/terrace_removal.h"

#include <vector>

#include "core/hash.h"
#include "filter/blur.h"
#include "filter/resample.h"

namespace hogback {
namespace {

/// The constants of finding and removing terraces, chosen by eye.
struct TerraceTuning {
  /// The most cells that are sampled to find the step.
  static constexpr std::size_t kSamples = 65536;
  /// Fewer distinct heights than this are a drawing, such as a plateau on a plain, and not a rounded slope.
  static constexpr std::size_t kMinHeights = 8;
  /// Rounded heights repeat at least this often on average.
  static constexpr std::size_t kMinSamplesPerHeight = 4;
  /// Their median gap is less than this multiple of the smallest gap.
  static constexpr float kMaxGapRatio = 1.1F;

  /// The most grids that are used, and the least longer side, in samples, that is halved again.
  static constexpr int kGrids = 4;
  static constexpr int kMinHalvedSide = 32;
  /// The rounds of smoothing on each grid, and the sigma of their blur in cells.
  static constexpr int kRounds = 4;
  static constexpr double kBlur = 1.6;
};

/// A smooth surface within `slack` of the heights. Wide terraces are smoothed first, on coarser grids.
// NOLINTNEXTLINE(misc-no-recursion)
Field smooth_within(const Field& height, const Grid& grid, float slack, int levels,
                    const Progress& progress) {
  Field smooth;
  if (levels > 1 && grid.size.longer_side() >= TerraceTuning::kMinHalvedSide) {
    const Grid coarse = grid.resized(grid.size_for(grid.size.longer_side() / 2));
    const Field halved = resample(height, grid, coarse.size, Interpolation::cubic);
    smooth = smooth_within(halved, coarse, slack, levels - 1, progress);
    for_cells(smooth.cells(), [&](std::size_t i) { smooth[i] -= halved[i]; });
    smooth = resample(smooth, coarse, grid.size, Interpolation::spline);
    for_cells(smooth.cells(), [&](std::size_t i) { smooth[i] += height[i]; });
  } else {
    smooth = height;
  }
  for (int round = 0; round < TerraceTuning::kRounds; ++round) {
    progress.check();
    // A blur also flattens real hills and hollows. A second blur estimates that loss, which is added back.
    smooth = blur(smooth, TerraceTuning::kBlur, EdgeMode::slope);
    const Field again = blur(smooth, TerraceTuning::kBlur, EdgeMode::slope);
    for_cells(smooth.cells(), [&](std::size_t i) {
      smooth[i] = std::clamp(2 * smooth[i] - again[i], height[i] - slack, height[i] + slack);
    });
  }
  return smooth;
}

}  // namespace

float find_rounding_step(const Surface& surface) {
  const std::size_t cells = surface.height.cells();
  std::vector<float> levels;
  for (std::size_t n = 0; n < std::min(cells, TerraceTuning::kSamples); ++n) {
    const std::size_t i = cells <= TerraceTuning::kSamples ? n : hash(0, n) % cells;
    if (is_ground(surface.sites[i])) levels.push_back(surface.height[i]);
  }
  const std::size_t samples = levels.size();
  std::sort(levels.begin(), levels.end());
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  if (levels.size() < TerraceTuning::kMinHeights ||
      levels.size() > samples / TerraceTuning::kMinSamplesPerHeight)
    return 0;
  std::vector<float> gaps;
  for (std::size_t k = 1; k < levels.size(); ++k) gaps.push_back(levels[k] - levels[k - 1]);
  std::sort(gaps.begin(), gaps.end());
  return gaps[gaps.size() / 2] < TerraceTuning::kMaxGapRatio * gaps.front() ? gaps[gaps.size() / 2] : 0;
}

Field remove_terraces(const Surface& surface, float step, const Progress& progress) {
  return smooth_within(surface.height, surface.grid, step / 2, TerraceTuning::kGrids, progress);
}

}  // namespace hogback
