#pragma once

// What the world's grid says of one stream: where it runs, and how its valley falls.

#include "landform/local/stream_course.h"

namespace hogback::local {

/// Each list has a smoothed value for each of the stream's cells, from the mouth up.
struct StreamProfile {
  /// Rounds of smoothing for the values along a stream.
  static constexpr int kValueRounds = 3;
  /// A stream has its full size this many cells below its spring.
  static constexpr float kGrowingCells = 3;

  std::vector<float> x;  ///< metres
  std::vector<float> y;
  std::vector<float> level;       ///< of the valley's bottom, which never rises downstream
  std::vector<float> soft_level;  ///< the same on the scale of Rock::softened
  std::vector<float> side_slope;
  std::vector<float> root_area;  ///< the square root of the drained area
  std::vector<float> incision;   ///< the signs of a channel: ruggedness and concavity, each up to 1
};

StreamProfile read_stream_profile(const StreamSurvey& survey, const StreamCells& stream);

/// Keeps both ends, and the order of values that only rise.
void smooth_along(std::vector<float>& values, int rounds);

}  // namespace hogback::local
