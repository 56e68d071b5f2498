#pragma once

// The weights with which one axis is resampled.

#include <vector>

#include "filter/resample.h"

namespace hogback {

/// For each new sample of a window along one axis, the weights of `count` consecutive old ones.
struct Taps {
  static Taps across(const Resampling& how, Interpolation interpolation);
  static Taps down(const Resampling& how, Interpolation interpolation);

  [[nodiscard]] const float* of(int i) const { return &weights[static_cast<std::size_t>(i) * count]; }

  int count = 0;
  std::vector<int> first{};  ///< counted from the start of the source
  std::vector<float> weights{};
};

}  // namespace hogback
