#include "landform/placed/easing.h"

namespace hogback {

Field eased_change(const Patch& patch, const Field& under, const Field& outside, const Easing& easing) {
  // A slope's length follows the heights on the edge near it, which are averaged with this sigma, as a share
  // of the reach. A slope of the length 2 x height / slope starts at that slope. Both were chosen by eye.
  constexpr double kSigma = 0.2;
  constexpr float kRun = 2.3F;
  const float band = 0.25F * easing.reach + patch.cell();
  const Field weights = map_cells(
      patch.size(), [&](std::size_t i) { return std::max(1 - std::abs(outside[i]) / band, 0.0F) + 1e-4F; });
  const Field runs = map_cells(patch.size(), [&](std::size_t i) {
    return weights[i] * std::abs(under[i]) / (under[i] > 0 ? easing.falling_slope : easing.rising_slope);
  });
  const double sigma = std::max<double>(kSigma * easing.reach, patch.cell());
  const Field sum = patch.blurred(runs, sigma);
  const Field count = patch.blurred(weights, sigma);
  return map_cells(patch.size(), [&](std::size_t i) {
    if (outside[i] <= 0) return under[i];
    const float length = std::min(kRun * sum[i] / std::max(count[i], 1e-6F) + 2 * patch.cell(), easing.reach);
    const float rest = outside[i] < length ? 1 - outside[i] / length : 0;
    return under[i] * rest * rest;
  });
}

}  // namespace hogback
