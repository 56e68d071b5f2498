#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "kernels/wide.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The share of the sky that the horizon hides, from level ground at each cell.
Field hidden_sky(const Field& height, const Grid& grid, double reach, const Progress& progress) {
  constexpr int kBearings = 12;
  struct Step {
    int x;
    int y;
    float inverse_run;
  };
  std::array<std::vector<Step>, kBearings> sights;
  const double cell = grid.widest_cell();
  for (int bearing = 0; bearing < kBearings; ++bearing) {
    for (double run = 1.5 * cell; run <= std::max(std::min(reach, grid.extent()), 1.5 * cell);
         run *= 1.7) {  // NOLINT(cert-flp30-c)
      const double angle = (bearing + 0.5) * 360 / kBearings;
      const double x = std::round(run * math::cos_degrees(angle) / grid.cell_x);
      const double y = std::round(run * math::sin_degrees(angle) / grid.cell_y);
      if (std::abs(x) >= grid.size.width || std::abs(y) >= grid.size.height) break;
      const double metres = std::sqrt(x * x * grid.cell_x * grid.cell_x + y * y * grid.cell_y * grid.cell_y);
      sights[bearing].push_back({static_cast<int>(x), static_cast<int>(y), static_cast<float>(1 / metres)});
    }
  }
  Field hidden(grid.size, 0.0F);
  const int width = grid.size.width;
  for_rows(grid.size.height, [&](int y) {
    progress.check();
    const float* here = height.row(y);
    float* out = hidden.row(y);
    std::vector<float> steepest(width);
    float* horizon = steepest.data();
    for (const std::vector<Step>& sight : sights) {
      for (const Step& step : sight) {
        if (!height.contains(0, y + step.y)) break;
        wide_loop(std::max(-step.x, 0), std::min(width - step.x, width),
                  [=, there = height.row(y + step.y)](std::size_t x) {
                    const float before = horizon[x];
                    const float rise = (there[x + step.x] - here[x]) * step.inverse_run;
                    horizon[x] = rise > before ? rise : before;
                  });
      }
      wide_loop(0, width, [=](std::size_t x) {
        out[x] += horizon[x] / std::sqrt(1 + horizon[x] * horizon[x]) * (1.0F / kBearings);
        horizon[x] = 0;
      });
    }
  });
  return hidden;
}

struct Shape {
  static constexpr About kAbout{
      .kind = "shape",
      .summary = "Writes the layers `concavity` and `occlusion`.",
      .method =
          "Concavity is how far a cell lies below its surroundings, against their width. Occlusion is the "
          "share of the sky that the land hides, from twelve horizons. The layer `slope` needs no pass.",
      .writes = "concavity|occlusion",
      .bytes_per_cell = 24,
  };

  double radius;
  std::optional<double> reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Shape::radius, {.name = "radius", .unit = "m", .initial = 0.0, .range = {0, 1e6}, .slider = {0, 200},
          .help = "The size of the hollows that concavity finds; never less than two cells."}),
      declare(&Shape::reach, {.name = "reach", .unit = "m", .range = {0, 1e8}, .slider = {1, 2000},
          .help = "How far away land still hides the sky. When off, a quarter of the map."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Field land = bridge_voids(terrain.height());
    const double cell = std::sqrt(grid.cell_area());
    const double sigma = std::clamp(radius / cell, 2.0, std::max(2.0, grid.size.longer_side() / 4.0));
    Field hollow = sigma <= 16 ? blur(land, sigma, Beyond::slope)
                               : blur_broadly(land, grid, sigma / grid.size.longer_side());
    // Measured square to the ground. Straight down, every wrinkle in a cliff would count as a chasm.
    const Field slope = steepness(hollow, grid);
    for_cells(hollow.cells(), [&](std::size_t i) {
      hollow[i] =
          (hollow[i] - land[i]) / (static_cast<float>(sigma * cell) * std::sqrt(1 + slope[i] * slope[i]));
    });
    terrain.set(kConcavity, std::move(hollow));
    terrain.set(kOcclusion,
                blur(hidden_sky(land, grid, reach.value_or(grid.extent() / 4), context.progress), 0.8));
  }
};

}  // namespace

Pass shape_pass() { return define_pass<Shape>(); }

}  // namespace hogback
