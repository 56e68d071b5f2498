#pragma once

#include <cstddef>

#include "core/raster.h"

namespace hogback {

/// Figures for the samples that are not void. All are 0 where every sample is.
struct Statistics {
  float min = 0;
  float max = 0;
  double mean = 0;
  std::size_t voids = 0;
};

Statistics statistics(const Field& field);

/// The value that `share` of the samples lie below, estimated from an even spread of them.
float quantile(const Field& field, double share);

/// The same for `value_at(cell)`, which is asked only for that spread.
float spread_quantile(Size size, double share, const std::function<float(std::size_t)>& value_at);

}  // namespace hogback
