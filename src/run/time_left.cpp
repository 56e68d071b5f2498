#include "run/time_left.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace hogback {

std::optional<std::string> TimeLeft::estimate(double seconds, double done) {
  // A pass must have run for this many seconds, and have as many to go.
  constexpr double kWorthTelling = 5;
  if (seconds < kWorthTelling || done <= 0) return std::nullopt;
  const double left = seconds * (1 - done) / done;
  if (left < kWorthTelling) return std::nullopt;
  constexpr std::array<std::pair<double, const char*>, 3> kUnits{
      {{86400, "days"}, {3600, "hours"}, {60, "minutes"}}};
  for (const auto& [length, name] : kUnits) {
    if (left >= 2 * length) return fmt::format("about {:.0f} {} left", left / length, name);
  }
  return fmt::format("about {:.0f} seconds left", left);
}

std::optional<std::string> TimeLeft::for_log(double seconds, double done) {
  // Each wait is this many times as long as the pass has run, up to the limit in seconds.
  constexpr double kWaitGrowth = 3;
  constexpr double kLongestWait = 600;
  if (seconds < next_in_log_) return std::nullopt;
  std::optional<std::string> words = estimate(seconds, done);
  if (words) next_in_log_ = seconds + std::min(kWaitGrowth * seconds, kLongestWait);
  return words;
}

}  // namespace hogback
