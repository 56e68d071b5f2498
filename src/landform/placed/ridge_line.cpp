#include "landform/placed/ridge_line.h"

#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

/// Chosen by eye. Lengths are shares of the radius.
struct RidgeLineTuning {
  /// A ridge's stations lie this far apart. Between its points it swings by up to this much, and dips by up
  /// to this share of its lift, over this length. It keeps this share of the old land's rise and fall.
  static constexpr double kStep = 0.12;
  static constexpr double kRidgeReach = 1.55;
  static constexpr double kZigzag = 0.38;
  static constexpr float kSaddles = 0.3F;
  static constexpr double kSaddleLength = 0.9;
  static constexpr float kKeptRelief = 0.55F;
};

}  // namespace

Crest ridge_crest(const Patch& patch, const Waypoints& points, float lift, double radius) {
  using Tuning = RidgeLineTuning;
  const Curve curve = curve_through(places_of(points), 1.5 * Tuning::kStep * radius);
  Crest crest{
      curve.points, std::vector<float>(curve.points.size()), {}, radius, Tuning::kRidgeReach * radius};
  const auto land = [&](Point at) { return value_at(patch.land(), patch.frame(), at); };
  for (const Waypoint& point : points)
    crest.summits.push_back(
        {point.at, point.value ? static_cast<float>(*point.value) : land(point.at) + lift});
  crest.heights.front() = crest.summits.front().height;
  double run = 0;
  for (std::size_t k = 1; k < points.size(); ++k) {
    const Station& from = crest.summits[k - 1];
    const Station& to = crest.summits[k];
    const std::size_t first = curve.knots[k - 1];
    const std::size_t last = curve.knots[k];
    for (std::size_t n = first + 1; n <= last; ++n) {
      const Point step = curve.points[n] - curve.points[n - 1];
      const double length = std::max(distance({0, 0}, step), 1e-12);
      run += length;
      const auto noise = [&](float lane) {
        return solid_fractal({static_cast<float>(run / (Tuning::kSaddleLength * radius)), lane, 0}, 2, 0.5F,
                             static_cast<std::uint32_t>(patch.seed()));
      };
      const double pinned = std::min(distance(curve.points[n], from.at), distance(curve.points[n], to.at));
      const float free = math::smoothstep(0, 0.6F, static_cast<float>(pinned / radius));
      crest.line[n] = crest.line[n] + Point{step.y, -step.x} * (Tuning::kZigzag * radius * free *
                                                                std::clamp(noise(0), -1.0F, 1.0F) / length);
      const float share = static_cast<float>(n - first) / static_cast<float>(last - first);
      const float even = math::mix(from.height, to.height, share);
      const float even_land = math::mix(land(from.at), land(to.at), share);
      crest.heights[n] =
          even + Tuning::kKeptRelief * std::min(land(crest.line[n]) - even_land, 0.0F) -
          Tuning::kSaddles * free * std::max(even - even_land, 0.0F) * (0.5F + 0.7F * noise(7));
    }
  }
  return crest;
}

}  // namespace hogback
