#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "kernels/wide.h"
#include "passes/generate/fractal.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The sum of `grain` over some steps up and down the fall line of `height`, each `stride` cells long.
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
    check_stop();
    // A whole row of streamlines advances together, as each alone would wait on its own reads.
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

struct Rills {
  static constexpr About kAbout{
      .kind = "rills",
      .summary = "Scratches fine channels down the slopes, in patches.",
      .method =
          "Noise is averaged along the fall line (Cabral and Leedom 1993), which leaves it fine across the "
          "slope and long down it, and its hollows are cut in. Their spacing is in cells, so a larger map "
          "has finer ones.",
      .bytes_per_cell = 48,
  };

  double spacing;
  int length;
  Varying depth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Rills::spacing, {.name = "spacing", .unit = "cells", .initial = 6.0, .range = {2, 64}, .slider = {3, 16},
          .help = "From one rill to the next."}),
      declare(&Rills::length, {.name = "length", .initial = 4.0, .range = {1, 16}, .slider = {2, 8},
          .help = "How many times longer than that a rill runs."}),
      declare(&Rills::depth, {.name = "depth", .initial = 0.12, .range = {0, 1}, .slider = {0, 0.4},
          .help = "Their depth on a steep slope, as a share of their spacing."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    const Grid& grid = ground.grid;
    const double frequency = grid.size.longer_side() / spacing;
    const Field grain =
        fractal_field({.frequency = frequency * 0.7, .seed = context.seed}, grid, context.progress);
    const Field patches = fractal_field({.frequency = frequency / 16, .seed = hash(context.seed, "patches")},
                                        grid, context.progress);
    const Field smooth = blur(ground.height, std::min(spacing / 4, 6.0), Beyond::slope);
    const auto stride = static_cast<float>(spacing / 2.5);
    const int steps = 5 * length / 4;
    Field streaks = streaks_along(grain, smooth, grid, stride, steps);
    streaks = blur(streaks, 0.8);  // the streamlines read whole cells, which leaves a moiré
    const auto scale = static_cast<float>(spacing * std::min(grid.cell_x, grid.cell_y));
    const float spread = 1 / std::sqrt(static_cast<float>(2 * steps + 1));
    const Field slope = steepness(smooth, grid);
    for_cells(slope.cells(), [&](std::size_t i) {
      ground.height[i] -= depth[i] * scale * ground.strength_at(i) * ground.erodibility_at(i) *
                          math::smoothstep(-0.4F, 1.3F, streaks[i] * spread) *
                          math::smoothstep(-0.5F, 0.6F, patches[i]) * math::smoothstep(0.3F, 1.2F, slope[i]);
    });
  }
};

}  // namespace

Pass rills_pass() { return define_pass<Rills>(); }

}  // namespace hogback
