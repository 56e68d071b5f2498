#pragma once

#include <vector>

#include "core/declare.h"

namespace hogback {

/// A layer or one number as plain runs of floats, for loops that read too many of them to vectorise
/// otherwise.
class ValueRuns {
 public:
  /// No run is longer than `length`.
  ValueRuns(Varying values, std::size_t length)
      : values_(std::move(values)), level_(values_.field ? 0 : length, values_.uniform) {}

  [[nodiscard]] const float* from(std::size_t cell) const {
    return values_.field ? values_.field->data() + cell : level_.data();
  }

 private:
  Varying values_;
  std::vector<float> level_;
};

/// As math::smoothstep for `low` under `high`, with no branch.
inline float eased(float low, float high, float x) {
  const float share = (x - low) / (high - low);
  const float above = share > 0 ? share : 0;
  const float t = above < 1 ? above : 1;
  return t * t * (3 - 2 * t);
}

}  // namespace hogback
