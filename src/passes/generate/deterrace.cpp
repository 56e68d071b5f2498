#include <vector>

#include "core/hash.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "flow/surface.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The step that heights were rounded to, or 0 where they take too many values for that.
float find_step(const Surface& surface) {
  constexpr std::size_t kSamples = 65536;
  const std::size_t cells = surface.height.cells();
  std::vector<float> levels;
  for (std::size_t n = 0; n < std::min(cells, kSamples); ++n) {
    const std::size_t i = cells <= kSamples ? n : hash(0, n) % cells;
    if (is_ground(surface.sites[i])) levels.push_back(surface.height[i]);
  }
  const std::size_t samples = levels.size();
  std::sort(levels.begin(), levels.end());
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  // A few levels are a drawing, such as a plateau on a plain, and not a rounded slope.
  if (levels.size() < 8 || levels.size() > samples / 4) return 0;
  std::vector<float> gaps;
  for (std::size_t k = 1; k < levels.size(); ++k) gaps.push_back(levels[k] - levels[k - 1]);
  std::sort(gaps.begin(), gaps.end());
  return gaps[gaps.size() / 2] < 1.1F * gaps.front() ? gaps[gaps.size() / 2] : 0;
}

/// The smoothest surface within `slack` of the heights. Wide terraces are mended on coarser grids.
// NOLINTNEXTLINE(misc-no-recursion)
Field relax(const Field& height, const Grid& grid, float slack, int levels, const Progress& progress) {
  Field smooth;
  if (levels > 1 && grid.size.longer_side() >= 32) {
    const Grid coarse = grid.resized(grid.size_for(grid.size.longer_side() / 2));
    const Field halved = resample(height, grid, coarse.size, Interpolation::cubic);
    smooth = relax(halved, coarse, slack, levels - 1, progress);
    for_cells(smooth.cells(), [&](std::size_t i) { smooth[i] -= halved[i]; });
    smooth = resample(smooth, coarse, grid.size, Interpolation::spline);
    for_cells(smooth.cells(), [&](std::size_t i) { smooth[i] += height[i]; });
  } else {
    smooth = height;
  }
  for (int round = 0; round < 4; ++round) {
    progress.check();
    // What a second blur takes, the first took too, and is given back. That keeps hills and hollows whole.
    smooth = blur(smooth, 1.6, Beyond::slope);
    const Field again = blur(smooth, 1.6, Beyond::slope);
    for_cells(smooth.cells(), [&](std::size_t i) {
      smooth[i] = std::clamp(2 * smooth[i] - again[i], height[i] - slack, height[i] + slack);
    });
  }
  return smooth;
}

struct Deterrace {
  static constexpr About kAbout{
      .kind = "deterrace",
      .summary = "Removes the steps from heights that were rounded, as in an 8-bit picture.",
      .method =
          "The land is smoothed, but no sample moves by more than half a step, so real detail stays. "
          "Heights that show no sign of rounding are left as they are.",
      .writes = kHeight,
      .wants_raw_input = true,
      .bytes_per_cell = 24};

  std::optional<float> step;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Deterrace::step, {.name = "step", .unit = "m", .range = {0, 1e4}, .slider = {0, 20},
          .help = "The height of one step. When off, it is found from the heights."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Surface surface = make_surface(terrain.grid(), terrain.height());
    const float found = step ? *step : find_step(surface);
    context.count("step_m", found);
    if (found == 0) return;
    const Field smooth = relax(surface.height, surface.grid, found / 2, 4, context.progress);
    const Field& before = terrain.height();
    const auto& sea = surface.grid.sea_level;
    terrain.set(kHeight, map_cells(terrain.size(), [&](std::size_t i) {
                  const bool drowned = sea && before[i] > *sea && smooth[i] <= *sea;
                  return is_ground(surface.sites[i]) && !drowned ? smooth[i] : before[i];
                }));
  }
};

}  // namespace

Pass deterrace_pass() { return define_pass<Deterrace>(); }

}  // namespace hogback
