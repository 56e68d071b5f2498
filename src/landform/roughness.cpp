#include "landform/roughness.h"

#include "core/math.h"
#include "core/statistics.h"

namespace hogback {
namespace {

/// The constants that tie new roughness to the input's. They were chosen by averaging down six SRTM crops,
/// refining them, and comparing with the originals. "Realism" in docs/measurements.md scores the same six.
struct RefineRoughness {
  /// The roughness factor is the offset plus the curvature ratio over the divisor, within the limits.
  static constexpr float kOffset = 0.25F;
  static constexpr float kRatioDivisor = 2.9F;
  static constexpr float kMinFactor = 0.5F;
  static constexpr float kMaxFactor = 1.35F;
  /// Land under the first ratio is a smooth sketch, and gets a factor of 1. Over the second, the formula
  /// holds.
  static constexpr float kSketchRatio = 0.2F;
  static constexpr float kSurveyRatio = 0.7F;
  /// A cell is an outlier if its squared curvature and gradient pass this multiple of this quantile of them.
  /// These two were chosen by eye.
  static constexpr float kOutlierMultiple = 25;
  static constexpr double kOutlierQuantile = 0.9;
  /// The factor goes in these steps, so that a local edit seldom changes it. The least change to distant land
  /// can send a stream another way.
  static constexpr float kRobustStep = 1.0F / 16;
};

}  // namespace

float roughness_factor(const Surface& old, bool robust) {
  const Field& height = old.height;
  const auto width = static_cast<std::size_t>(height.width());
  const auto square = [](double value) { return value * value; };
  const auto curvature_at = [&](std::size_t i) {
    return square(height[i - 1] + height[i + 1] + height[i - width] + height[i + width] - 4 * height[i]);
  };
  const auto rise_at = [&](std::size_t i) {
    return (square(height[i + 1] - height[i - 1]) + square(height[i + width] - height[i - width])) / 4;
  };
  const auto both_at = [&](std::size_t i) {
    const double both = old.sites[i] == Site::land ? curvature_at(i) + rise_at(i) : 0;
    return both > 0 ? static_cast<float>(both) : kVoid;
  };
  const float most = robust ? RefineRoughness::kOutlierMultiple *
                                  sampled_quantile(height.size(), RefineRoughness::kOutlierQuantile, both_at)
                            : 0;
  const auto sum_on_land = [&](const auto& value) {
    return sum_cells(height.cells(), [&](std::size_t i) {
      return old.sites[i] == Site::land && !(robust && both_at(i) > most) ? value(i) : 0;
    });
  };
  const double curvature = sum_on_land(curvature_at);
  const double gradient = sum_on_land(rise_at);
  const auto ratio = static_cast<float>(curvature / (gradient + 1e-30));  // about 2 on real land
  const float factor = std::clamp(RefineRoughness::kOffset + ratio / RefineRoughness::kRatioDivisor,
                                  RefineRoughness::kMinFactor, RefineRoughness::kMaxFactor);
  const float exact = math::mix(
      1, factor, math::smoothstep(RefineRoughness::kSketchRatio, RefineRoughness::kSurveyRatio, ratio));
  return robust ? std::round(exact / RefineRoughness::kRobustStep) * RefineRoughness::kRobustStep : exact;
}

}  // namespace hogback
