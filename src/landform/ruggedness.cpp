#include "landform/ruggedness.h"

#include "filter/blur.h"
#include "filter/slope.h"

namespace hogback {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Ruggedness
/// is the mean convexity, of either sign, over the slope plus kGentleSlope. Blurs are sigmas in cells.
struct RuggednessTuning {
  static constexpr float kGentleSlope = 0.4F;
  /// Convexity is averaged over two widths, so that land which has just been enlarged is not taken for
  /// smooth.
  static constexpr double kBroadSigma = 2;
  static constexpr double kMeanBlur = 2.5;
  /// Its values on smooth soil and on the most rugged land.
  static constexpr float kSmooth = 0.05F;
  static constexpr float kRugged = 0.27F;
};

}  // namespace

Field convexity_of(const Field& height, const Grid& grid, double sigma) {
  Field convexity = blur(height, sigma, EdgeMode::slope);
  const auto scale = static_cast<float>(2 / (sigma * std::sqrt(grid.cell_area())));
  for_cells(height.cells(), [&](std::size_t i) { convexity[i] = (height[i] - convexity[i]) * scale; });
  return convexity;
}

Field measure_ruggedness(const Field& height, const Grid& grid) {
  using Tuning = RuggednessTuning;
  const Field slope = blur(steepness(height, grid), 1);
  const Field fine = convexity_of(height, grid);
  const Field broad = convexity_of(height, grid, Tuning::kBroadSigma);
  const auto bend = [&](std::size_t i) {
    return std::min(0.5F * (std::abs(fine[i]) + std::abs(broad[i])) / (slope[i] + Tuning::kGentleSlope),
                    1.0F);
  };
  Field rugged = blur(map_cells(grid.size, bend), Tuning::kMeanBlur);
  for_cells(rugged.cells(), [&](std::size_t i) {
    rugged[i] = std::clamp((rugged[i] - Tuning::kSmooth) / (Tuning::kRugged - Tuning::kSmooth), 0.0F, 1.0F);
  });
  return rugged;
}

}  // namespace hogback
