#pragma once

#include <vector>

#include "core/varying.h"

namespace hogback {

/// Presents a layer or a single number as a plain array of floats. Use it in loops that read so many layers
/// that a branch for each would prevent vectorisation.
class ValueRuns {
 public:
  /// `length` is the most values that will be read from one pointer that `from` returns.
  ValueRuns(Varying values, std::size_t length)
      : values_(std::move(values)), uniform_run_(values_.field ? 0 : length, values_.uniform) {}

  [[nodiscard]] const float* from(std::size_t cell) const {
    return values_.field ? values_.field->data() + cell : uniform_run_.data();
  }

 private:
  Varying values_;
  std::vector<float> uniform_run_;
};

/// A branch-free math::smoothstep, for vectorised loops. `low` must be less than `high`.
inline float branchless_smoothstep(float low, float high, float x) {
  const float share = (x - low) / (high - low);
  const float above = share > 0 ? share : 0;
  const float t = above < 1 ? above : 1;
  return t * t * (3 - 2 * t);
}

}  // namespace hogback
