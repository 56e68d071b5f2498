#include "filter/resample_taps.h"

namespace hogback {
namespace {

double weight(Interpolation interpolation, double distance) {
  const double t = std::abs(distance);
  if (interpolation == Interpolation::linear) return std::max(1 - t, 0.0);
  if (t >= 2) return 0;
  if (interpolation == Interpolation::cubic) {
    return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : -0.5 * (t - 1) * (2 - t) * (2 - t);
  }
  return t < 1 ? (0.5 * t - 1) * t * t + 2.0 / 3 : (2 - t) * (2 - t) * (2 - t) / 6;
}

Taps taps_along(const Grid& grid, int from, int to, int begin, int end, int offset,
                Interpolation interpolation) {
  const double stretch = std::max(static_cast<double>(grid.span(from)) / grid.span(to), 1.0);
  // When shrinking, a triangle filter averages well enough, and is cheaper than the spline.
  if (stretch > 1 && interpolation == Interpolation::spline) interpolation = Interpolation::linear;
  const int reach = static_cast<int>(std::ceil(stretch * (interpolation == Interpolation::linear ? 1 : 2)));
  const int count = std::min(2 * reach, from);
  Taps taps{count};
  for (int i = begin; i < end; ++i) {
    const double position = source_position(grid, from, to, i);
    const int start = static_cast<int>(std::floor(position)) - reach + 1;
    const int window = std::clamp(start, 0, from - count);
    std::vector<double> row(count);
    double total = 0;
    for (int k = start; k < start + 2 * reach; ++k) {
      const double share = weight(interpolation, (k - position) / stretch);
      const int edge = std::clamp(k, 0, from - 1);
      row[edge - window] += share;
      total += share;
      if (interpolation == Interpolation::cubic) {  // extrapolate the slope beyond the edge
        row[edge - window] += share;
        row[std::clamp(2 * edge - k, window, window + count - 1) - window] -= share;
      }
    }
    taps.first.push_back(window - offset);
    for (const double share : row) taps.weights.push_back(static_cast<float>(share / total));
  }
  return taps;
}

}  // namespace

Taps Taps::across(const Resampling& how, Interpolation interpolation) {
  return taps_along(how.grid, how.grid.size.width, how.to.width, how.window.x, how.window.end_x(),
                    how.source.x, interpolation);
}

Taps Taps::down(const Resampling& how, Interpolation interpolation) {
  return taps_along(how.grid, how.grid.size.height, how.to.height, how.window.y, how.window.end_y(),
                    how.source.y, interpolation);
}

}  // namespace hogback
