#pragma once

#include <cstddef>
#include <vector>

#include "core/raster.h"

namespace hogback {

/// Summary statistics of the samples that are not void. If every sample is void, min, max and mean are 0.
struct Statistics {
  float min = 0;
  float max = 0;
  double mean = 0;
  std::size_t voids = 0;
};

Statistics statistics(const Field& field);

/// Estimates the value that `share` (0 to 1) of the samples lie below, from an evenly spread subset of them.
/// Voids are ignored, and the result is 0 if the subset has nothing else.
float quantile(const Field& field, double share);

/// Like quantile, for values that are computed on demand. `value_at(cell)` is called only for the subset.
float sampled_quantile(Size size, double share, const std::function<float(std::size_t)>& value_at);

/// That subset, as the indices of its cells.
std::vector<std::size_t> sampled_cells(Size size);

/// The quantile of the values themselves, none of which is void, or 0 if there are none.
float quantile_of(std::vector<float> values, double share);

}  // namespace hogback
