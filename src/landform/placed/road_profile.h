#pragma once

// Heights along a road: as near to the ground as its grade allows.

#include <vector>

namespace hogback {

/// One place along a road. Heights are in metres.
struct ProfilePoint {
  static constexpr double kUnbounded = 1e30;

  double ground = 0;
  double rise = 0;    ///< the most by which the road may differ from the place before
  double weight = 1;  ///< the cost of leaving the ground, which must be positive
  double low = -kUnbounded;
  double high = kUnbounded;
  double ford = kUnbounded;  ///< a height to stay under, where `low` allows it
};
using Profile = std::vector<ProfilePoint>;

/// The weight that holds a road to the ground wherever it can be held.
inline constexpr double kPinnedWeight = 1e5;

/// The heights that keep every `rise` with the least weighted sum of squared depths, so that cut and fill
/// balance along each stretch. The bounds are ignored.
std::vector<double> balanced_heights(const Profile& profile);

struct FittedProfile {
  std::vector<double> heights;
  double misfit = 0;  ///< metres by which the bounds had to give way to keep every `rise`
  std::size_t misfit_at = 0;
};

/// Balanced heights within the bounds. Changes of grade are rounded over about `rounding` places.
FittedProfile fit_profile(Profile profile, int rounding);

/// Averages each value with those up to about `span` places away. It keeps both ends, and any straight line.
void smooth_heights(std::vector<double>& heights, int span);

}  // namespace hogback
