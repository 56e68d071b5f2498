#include "process/envelope.h"

#include <utility>

namespace hogback {
namespace {

constexpr int kSweepRounds = 2;

/// The upwind solution at a cell whose lower neighbours along the two axes are `a` and `b`.
float upwind_value(float a, float b, float rise_x, float rise_y) {
  if (a + rise_x <= b) return a + rise_x;
  if (b + rise_y <= a) return b + rise_y;
  const double x = static_cast<double>(rise_x) * rise_x;
  const double y = static_cast<double>(rise_y) * rise_y;
  const double gap = b - a;
  return a + static_cast<float>((gap * x + std::sqrt(x * y * std::max(x + y - gap * gap, 0.0))) / (x + y));
}

/// Cells are looked over in stretches of this many, as a front is in few of them.
constexpr int kStretch = 16;

class Sweeper {
 public:
  Sweeper(Field& values, const Field& slope, const Grid& grid, float most)
      : values_(values),
        slope_(slope),
        cell_x_(static_cast<float>(grid.cell_x)),
        cell_y_(static_cast<float>(grid.cell_y)),
        most_(most),
        stale_({static_cast<int>(divide_up(values.width(), kStretch)), values.height()}, 1) {}

  void sweep(bool eastward, bool southward) {
    for (int j = 0; j < stale_.height(); ++j) {
      check_cancelled();
      const int y = southward ? j : stale_.height() - 1 - j;
      for (int i = 0; i < stale_.width(); ++i) {
        const int n = eastward ? i : stale_.width() - 1 - i;
        if (std::exchange(stale_(n, y), 0) == 0 || !lower(n, y, eastward)) continue;
        for (const auto& [u, v] : {std::pair(n, y), {n - 1, y}, {n + 1, y}, {n, y - 1}, {n, y + 1}}) {
          if (stale_.contains(u, v)) stale_(u, v) = 1;
        }
      }
    }
  }

 private:
  /// Returns whether any value of that stretch has fallen.
  bool lower(int stretch, int y, bool eastward) {
    const int width = values_.width();
    float* row = values_.row(y);
    const float* north = values_.row(std::max(y - 1, 0));
    const float* south = values_.row(std::min(y + 1, values_.height() - 1));
    const float* rise = slope_.row(y);
    const int first = stretch * kStretch;
    const int count = std::min(kStretch, width - first);
    bool fallen = false;
    for (int i = 0; i < count; ++i) {
      const int x = first + (eastward ? i : count - 1 - i);
      const float a = std::min(row[std::max(x - 1, 0)], row[std::min(x + 1, width - 1)]);
      const float b = std::min(north[x], south[x]);
      if (!(std::min(a, b) < std::min(row[x], most_))) continue;
      const float value = upwind_value(a, b, rise[x] * cell_x_, rise[x] * cell_y_);
      if (!(value < row[x])) continue;
      row[x] = value;
      fallen = true;
    }
    return fallen;
  }

  Field& values_;
  const Field& slope_;
  float cell_x_;
  float cell_y_;
  float most_;
  Raster<std::uint8_t>
      stale_;  // 1 for a stretch that has changed, or whose neighbour has, since its last turn
};

}  // namespace

void limit_rise(Field& values, const Field& slope, const Grid& grid, float most) {
  Sweeper sweeper(values, slope, grid, most);
  for (int turn = 0; turn < 4 * kSweepRounds; ++turn) sweeper.sweep(turn % 2 == 0, turn % 4 < 2);
}

}  // namespace hogback
