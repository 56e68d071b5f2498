#pragma once

// How long a pass has still to run, from its pace so far.

#include <optional>
#include <string>

namespace hogback {

/// Follows one pass. Times are seconds since it began, and `done` is the share of its work, from 0 to 1.
class TimeLeft {
 public:
  /// Words such as "about 3 hours left", or nothing while it is too early to tell.
  [[nodiscard]] static std::optional<std::string> estimate(double seconds, double done);

  /// The same for a log, which gets it ever more seldom, and nothing in between.
  [[nodiscard]] std::optional<std::string> for_log(double seconds, double done);

 private:
  double next_in_log_ = 0;
};

}  // namespace hogback
