#include "landform/placed/road_profile.h"

#include <algorithm>
#include <array>

#include "core/parallel.h"

namespace hogback {
namespace {

/// The highest heights that keep every rise and are nowhere above `bound(point)`.
template <class Bound>
std::vector<double> profile_under(const Profile& profile, const Bound& bound) {
  std::vector<double> heights(profile.size());
  std::transform(profile.begin(), profile.end(), heights.begin(), bound);
  for (std::size_t n = 1; n < heights.size(); ++n)
    heights[n] = std::min(heights[n], heights[n - 1] + profile[n].rise);
  for (std::size_t n = heights.size() - 1; n > 0; --n)
    heights[n - 1] = std::min(heights[n - 1], heights[n] + profile[n].rise);
  return heights;
}

}  // namespace

// Dynamic programming. The least cost of the road so far is convex in its last height, and its derivative is
// piecewise linear. Allowing a rise parts that line at its zero, so its bends are kept in two stacks, one on
// each side of the zero, which move apart as a whole.
std::vector<double> balanced_heights(const Profile& profile) {
  struct Bend {
    double outward;  // its height, negated in the lower stack, less `parted` at the time
    double gain;     // in the derivative's slope, on passing it outward
  };
  std::array<std::vector<Bend>, 2> stacks;  // lower and upper
  std::vector<double> heights(profile.size());
  double parted = 0;
  double slope = 0;
  for (std::size_t n = 0; n < profile.size(); ++n) {
    check_cancelled_at(n);
    if (n > 0) {
      stacks[0].push_back({-heights[n - 1] - parted, slope});
      stacks[1].push_back({heights[n - 1] - parted, slope});
      parted += profile[n].rise;
    }
    slope = profile[n].weight;
    const std::size_t side = n > 0 && profile[n].ground > heights[n - 1] ? 1 : 0;
    const double sign = side == 1 ? 1 : -1;
    double zero = sign * profile[n].ground;
    for (std::vector<Bend>& ahead = stacks[side]; !ahead.empty() && zero > ahead.back().outward + parted;
         ahead.pop_back()) {
      const double bend = ahead.back().outward + parted;
      const double steeper = std::max(slope + ahead.back().gain, profile[n].weight);
      zero = bend + (zero - bend) * slope / steeper;
      stacks[1 - side].push_back({-bend - parted, slope - steeper});
      slope = steeper;
    }
    heights[n] = sign * zero;
  }
  for (std::size_t n = heights.size() - 1; n > 0; --n)
    heights[n - 1] = std::clamp(heights[n - 1], heights[n] - profile[n].rise, heights[n] + profile[n].rise);
  return heights;
}

FittedProfile fit_profile(Profile profile, int rounding) {
  std::vector<double> floor = profile_under(profile, [](const ProfilePoint& point) { return -point.low; });
  std::vector<double> ceiling = profile_under(profile, [](const ProfilePoint& point) { return point.high; });
  const std::vector<double> fords =
      profile_under(profile, [](const ProfilePoint& point) { return point.ford; });
  FittedProfile fitted;
  for (std::size_t n = 0; n < profile.size(); ++n) {
    floor[n] = -floor[n];
    if (floor[n] - ceiling[n] > fitted.misfit) {
      fitted.misfit = floor[n] - ceiling[n];
      fitted.misfit_at = n;
    }
    // The least, the greatest and the mean of profiles that keep every rise do so too.
    const double middle = (floor[n] + ceiling[n]) / 2;
    ceiling[n] = std::max(std::min(ceiling[n], fords[n]), std::min(floor[n], middle));
    floor[n] = std::min(floor[n], middle);
  }
  const auto balance = [&] {
    fitted.heights = balanced_heights(profile);
    for (std::size_t n = 0; n < profile.size(); ++n)
      fitted.heights[n] = std::max(std::min(fitted.heights[n], ceiling[n]), floor[n]);
  };
  balance();
  if (rounding == 0) return fitted;
  smooth_heights(fitted.heights, rounding);
  for (std::size_t n = 0; n < profile.size(); ++n) {
    profile[n].ground += (fitted.heights[n] - profile[n].ground) / std::max(profile[n].weight, 1.0);
  }
  balance();
  return fitted;
}

void smooth_heights(std::vector<double>& heights, int span) {
  const std::size_t count = heights.size();
  std::vector<double> sums(count + 1);
  for (int round = 0; round < 2; ++round) {
    std::partial_sum(heights.begin(), heights.end(), sums.begin() + 1);
    for (std::size_t n = 1; n + 1 < count; ++n) {
      const std::size_t half = std::min({static_cast<std::size_t>(span + 1) / 2, n, count - 1 - n});
      heights[n] = (sums[n + half + 1] - sums[n - half]) / static_cast<double>(2 * half + 1);
    }
  }
}

}  // namespace hogback
