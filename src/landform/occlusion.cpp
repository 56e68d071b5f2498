#include "landform/occlusion.h"

#include "core/math.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// Where the horizon is sampled, which trades detail for time. The values were chosen by eye.
struct HorizonSearch {
  /// The distance to the first sample, in cells, and the ratio of each distance to the last.
  static constexpr double kFirstRun = 1.5;
  static constexpr double kRunGrowth = 1.7;
};

}  // namespace

int horizon_cells(const Grid& grid, double reach) {
  const double run =
      std::max(std::min(reach, grid.map_extent()), HorizonSearch::kFirstRun * grid.widest_cell());
  return static_cast<int>(std::min<double>(std::ceil(run / std::min(grid.cell_x, grid.cell_y)), kMaxMapSide));
}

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
    for (double run = HorizonSearch::kFirstRun * cell;
         run <= std::max(std::min(reach, grid.map_extent()), HorizonSearch::kFirstRun * cell);
         run *= HorizonSearch::kRunGrowth) {  // NOLINT(cert-flp30-c)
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

}  // namespace hogback
