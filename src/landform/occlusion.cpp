#include "landform/occlusion.h"

#include <span>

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

struct SightStep {
  int x;
  int y;
  float inverse_run;
};

/// Several steps share one pass over the row.
constexpr std::size_t kStepsAtOnce = 4;

/// Raises the horizon of each cell of row `y` to the slope up to these steps, which all end on a row of the
/// map.
void raise_horizon(const Field& height, int y, std::span<const SightStep> steps, float* horizon) {
  const auto raise = [&]<std::size_t kCount>(int begin, int end, const std::array<SightStep, kCount>& some) {
    if (begin >= end) return;
    std::array<const float*, kCount> there{};
    for (std::size_t k = 0; k < kCount; ++k) there[k] = height.row(y + some[k].y) + begin + some[k].x;
    wide_loop(0, end - begin,
              [there, some, here = height.row(y) + begin, out = horizon + begin](std::size_t x) {
                float steepest = out[x];
#pragma GCC unroll 4
                for (std::size_t k = 0; k < kCount; ++k) {
                  const float rise = (there[k][x] - here[x]) * some[k].inverse_run;
                  steepest = rise > steepest ? rise : steepest;
                }
                out[x] = steepest;
              });
  };
  const auto first = [](const SightStep& step) { return std::max(-step.x, 0); };
  const auto end = [&](const SightStep& step) { return height.width() - std::max(step.x, 0); };
  // The last step is the longest, so the others are on the map wherever it is.
  std::array<SightStep, kStepsAtOnce> all{};
  for (std::size_t k = 0; k < all.size(); ++k) all[k] = steps[std::min(k, steps.size() - 1)];
  raise(first(all.back()), end(all.back()), all);
  for (const SightStep& step : steps) {
    raise(first(step), first(all.back()), std::array{step});
    raise(end(all.back()), end(step), std::array{step});
  }
}

}  // namespace

int horizon_cells(const Grid& grid, double reach) {
  const double run =
      std::max(std::min(reach, grid.map_extent()), HorizonSearch::kFirstRun * grid.widest_cell());
  return static_cast<int>(std::min<double>(std::ceil(run / std::min(grid.cell_x, grid.cell_y)), kMaxMapSide));
}

Field hidden_sky(const Field& height, const Grid& grid, double reach, const Progress& progress) {
  constexpr int kBearings = 12;
  std::array<std::vector<SightStep>, kBearings> sights;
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
    float* out = hidden.row(y);
    std::vector<float> steepest(width);
    float* horizon = steepest.data();
    for (const std::vector<SightStep>& sight : sights) {
      const auto on_map = [&](const SightStep& step) { return height.contains(0, y + step.y); };
      const std::span<const SightStep> steps(sight.begin(),
                                             std::find_if_not(sight.begin(), sight.end(), on_map));
      for (std::size_t n = 0; n < steps.size(); n += kStepsAtOnce)
        raise_horizon(height, y, steps.subspan(n, std::min(kStepsAtOnce, steps.size() - n)), horizon);
      wide_loop(0, width, [=](std::size_t x) {
        out[x] += horizon[x] / std::sqrt(1 + horizon[x] * horizon[x]) * (1.0F / kBearings);
        horizon[x] = 0;
      });
    }
  });
  return hidden;
}

}  // namespace hogback
