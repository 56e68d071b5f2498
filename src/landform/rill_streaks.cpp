#include "landform/rill_streaks.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/fractal.h"
#include "filter/slope.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// The constants of `cut_rills`, chosen by eye. Blurs are sigmas in cells.
struct RillTuning {
  /// The lattice cells of the streaks' noise in one spacing.
  static constexpr double kGrainFrequency = 0.7;
  /// The wavelength of the noise that gathers rills into patches, in spacings.
  static constexpr double kPatchSpacings = 16;
  /// The fall line is taken from land blurred by the spacing divided by this, up to the maximum.
  static constexpr double kBlursPerSpacing = 4;
  static constexpr double kMaxBlur = 6;
  /// The steps that a streamline takes to cover one spacing.
  static constexpr double kStepsPerSpacing = 2.5;
  /// The blur that removes the moiré which comes from streamlines reading whole cells.
  static constexpr double kStreakBlur = 0.8;

  /// The cut grows from nothing to its full depth between these values of the streaks, the patches and the
  /// slope.
  static constexpr float kStreakStart = -0.4F;
  static constexpr float kStreakFull = 1.3F;
  static constexpr float kPatchStart = -0.5F;
  static constexpr float kPatchFull = 0.6F;
  static constexpr float kSlopeStart = 0.3F;
  static constexpr float kSlopeFull = 1.2F;
};

/// The sum of `grain` over `steps` steps both up and down the fall line of `height`, each `stride` cells
/// long.
Field streaks_along(const Field& grain, const Field& height, const Grid& grid, float stride, int steps) {
  Field east(grid.size);
  Field south(grid.size);
  const int width = grid.size.width;
  for_rows(grid.size.height, [&](int y) {
    const GradientRow up(height, grid, y);
    wide_loop(0, width,
              [=, dx = up.east.data(), dy = up.south.data(), across = east.row(y),
               down = south.row(y)](std::size_t x) {
                const float scale = stride / (std::sqrt(dx[x] * dx[x] + dy[x] * dy[x]) + 1e-12F);
                across[x] = dx[x] * scale;
                down[x] = dy[x] * scale;
              });
  });
  const auto last_x = static_cast<float>(width - 1);
  const auto last_y = static_cast<float>(grid.size.height - 1);
  Field streaks = grain;
  for_rows(grid.size.height, [&](int y) {
    check_cancelled();
    // A whole row of streamlines advances together, because a single one would stall on each read from
    // memory.
    std::vector<float> xs(width);
    std::vector<float> ys(width);
    for (const float way : {1.0F, -1.0F}) {
      for (int x = 0; x < width; ++x) xs[x] = static_cast<float>(x) + 0.5F;
      std::fill(ys.begin(), ys.end(), static_cast<float>(y) + 0.5F);
      const auto advance = [=, u = xs.data(), v = ys.data(), across = east.data(), down = south.data(),
                            noise = grain.data(), sums = streaks.row(y)](std::size_t x) {
        const auto cell = [&] { return static_cast<int>(v[x]) * width + static_cast<int>(u[x]); };
        const int from = cell();
        u[x] = std::min(std::max(u[x] + way * across[from], 0.0F), float{last_x});
        v[x] = std::min(std::max(v[x] + way * down[from], 0.0F), float{last_y});
        sums[x] += noise[cell()];
      };
      for (int step = 0; step < steps; ++step) wide_loop(0, width, advance);
    }
  });
  return streaks;
}

}  // namespace

void cut_rills(Ground& ground, const RillSettings& settings, const Progress& progress) {
  const double spacing = settings.spacing;
  const Grid& grid = ground.grid;
  const double frequency = grid.size.longer_side() / spacing;
  const Field grain = fractal_field(
      {.frequency = frequency * RillTuning::kGrainFrequency, .seed = settings.seed}, grid, progress);
  const Field patches = fractal_field(
      {.frequency = frequency / RillTuning::kPatchSpacings, .seed = hash(settings.seed, "patches")}, grid,
      progress);
  const Field smooth = blur(
      ground.height, std::min(spacing / RillTuning::kBlursPerSpacing, RillTuning::kMaxBlur), EdgeMode::slope);
  const auto stride = static_cast<float>(spacing / RillTuning::kStepsPerSpacing);
  const auto steps =
      static_cast<int>(RillTuning::kStepsPerSpacing * settings.length / 2);  // in each direction
  Field streaks = streaks_along(grain, smooth, grid, stride, steps);
  streaks = blur(streaks, RillTuning::kStreakBlur);
  const auto scale = static_cast<float>(spacing * std::min(grid.cell_x, grid.cell_y));
  // A sum of n random values spreads as the root of n.
  const float spread = 1 / std::sqrt(static_cast<float>(2 * steps + 1));
  const Field slope = steepness(smooth, grid);
  for_cells(slope.cells(), [&](std::size_t i) {
    ground.height[i] -=
        settings.depth[i] * scale * ground.strength_at(i) * ground.erodibility_at(i) *
        math::smoothstep(RillTuning::kStreakStart, RillTuning::kStreakFull, streaks[i] * spread) *
        math::smoothstep(RillTuning::kPatchStart, RillTuning::kPatchFull, patches[i]) *
        math::smoothstep(RillTuning::kSlopeStart, RillTuning::kSlopeFull, slope[i]);
  });
}

}  // namespace hogback
