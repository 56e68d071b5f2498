#include "process/envelope.h"

#include "kernels/wide.h"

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
constexpr int kStretch = 32;

void sweep_envelope(Field& values, const Field& slope, const Grid& grid, float most, bool eastward,
                    bool southward) {
  const int width = grid.size.width;
  const int rows = grid.size.height;
  const auto cell_x = static_cast<float>(grid.cell_x);
  const auto cell_y = static_cast<float>(grid.cell_y);
  for (int j = 0; j < rows; ++j) {
    check_cancelled();
    const int y = southward ? j : rows - 1 - j;
    float* row = values.row(y);
    const float* north = values.row(std::max(y - 1, 0));
    const float* south = values.row(std::min(y + 1, rows - 1));
    const float* rise = slope.row(y);
    const auto may_fall = [=](int first) {
      unsigned found = 0;
      for (int x = first; x < first + kStretch; ++x) {
        const float lowest = std::min(std::min(row[x - 1], row[x + 1]), std::min(north[x], south[x]));
        found |= static_cast<unsigned>(lowest < std::min(row[x], float{most}));
      }
      return found != 0;
    };
    for (int start = 0; start < width; start += kStretch) {
      const int end = std::min(start + kStretch, width);
      if (start > 0 && end < width && !may_fall(eastward ? start : width - end)) continue;
      for (int i = start; i < end; ++i) {
        const int x = eastward ? i : width - 1 - i;
        const float a = std::min(row[std::max(x - 1, 0)], row[std::min(x + 1, width - 1)]);
        const float b = std::min(north[x], south[x]);
        if (std::min(a, b) < std::min(row[x], most))
          row[x] = std::min(row[x], upwind_value(a, b, rise[x] * cell_x, rise[x] * cell_y));
      }
    }
  }
}

}  // namespace

void limit_rise(Field& values, const Field& slope, const Grid& grid, float most) {
  for (int turn = 0; turn < 4 * kSweepRounds; ++turn)
    with_best_simd([&] { sweep_envelope(values, slope, grid, most, turn % 2 == 0, turn % 4 < 2); });
}

}  // namespace hogback
