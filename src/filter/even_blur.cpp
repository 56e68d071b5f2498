#include "filter/even_blur.h"

#include "core/math.h"
#include "kernels/rows.h"

namespace hogback {
namespace {

/// The blur along one axis. Lengths are in cells.
struct AxisBlur {
  /// The Gaussian is lowered to end at 0 this many sigmas out, so that its end leaves no step.
  static constexpr double kSigmas = 4;
  /// A blur this many times as wide as the map is as good as a plain mean.
  static constexpr double kWidest = 16;
  static constexpr double kNarrowest = 0.01;

  int step;      ///< between nodes
  double sigma;  ///< what is left to do once the values are on the nodes

  static AxisBlur of(double metres, double cell, int samples) {
    const double whole = std::clamp(metres / cell, kNarrowest, kWidest * samples);
    const double step = std::clamp(std::floor(whole / 2), 1.0, static_cast<double>(samples));
    return {static_cast<int>(step), std::sqrt(whole * whole - (step * step - 1) / 6)};
  }

  [[nodiscard]] int span() const { return static_cast<int>(kSigmas * sigma); }
  [[nodiscard]] int reach() const { return span() + step - 1; }
  [[nodiscard]] float weight(int cells) const {
    const double apart = cells / sigma;
    return static_cast<float>(
        std::max(math::exp(-apart * apart / 2) - math::exp(-kSigmas * kSigmas / 2), 0.0));
  }
};

/// Each row of the result is the sum of `from`'s rows within `rows_for(row)`, times `weight(row, source)`.
template <class RowsFor, class Weight>
Field weighed_rows(const Field& from, int count, const RowsFor& rows_for, const Weight& weight) {
  Field out({from.width(), count});
  for_rows(count, [&](int y) {
    const auto [first, last] = rows_for(y);
    std::vector<const float*> rows;
    std::vector<float> weights;
    for (int k = std::max(first, 0); k <= std::min(last, from.height() - 1); ++k) {
      rows.push_back(from.row(k));
      weights.push_back(weight(y, k));
    }
    kernels::weigh_rows(rows, weights.data(), from.width(), out.row(y));
  });
  return out;
}

/// Weighted sums down the columns of a field whose first row is row `top` of the map.
Field sum_down_columns(const Field& field, const AxisBlur& axis, int top) {
  const int step = axis.step;
  const int above = top % step;  // rows from the first node to the first sample
  const Field nodes = weighed_rows(
      field, static_cast<int>(divide_up(above + field.height() - 1, step)) + 1,
      [&](int node) { return std::pair((node - 1) * step - above + 1, (node + 1) * step - above - 1); },
      [&](int node, int y) {
        return static_cast<float>(step - std::abs(node * step - above - y)) / static_cast<float>(step) /
               static_cast<float>(step);
      });
  return weighed_rows(
      nodes, field.height(),
      [&](int y) {
        return std::pair(static_cast<int>(divide_up(std::max(above + y - axis.span(), 0), step)),
                         (above + y + axis.span()) / step);
      },
      [&](int y, int node) { return axis.weight(node * step - above - y); });
}

Field transposed(const Field& field) {
  constexpr std::size_t kColumns = 16;  // one cache line
  Field out({field.height(), field.width()});
  for_blocks(field.width(), kColumns, [&](std::size_t begin, std::size_t end) {
    for (int y = 0; y < field.height(); ++y) {
      for (std::size_t x = begin; x < end; ++x) out(y, static_cast<int>(x)) = field.row(y)[x];
    }
  });
  return out;
}

std::array<AxisBlur, 2> axis_blurs(const Grid& grid, double sigma) {
  const Size map = grid.place().map;
  return {AxisBlur::of(sigma, grid.cell_x, map.width), AxisBlur::of(sigma, grid.cell_y, map.height)};
}

}  // namespace

Field blur_in_metres(const Field& field, const Grid& grid, double sigma) {
  const std::array<AxisBlur, 2> axes = axis_blurs(grid, sigma);
  if (axes[0].reach() == 0 && axes[1].reach() == 0) return field;
  const auto summed = [&](const auto& value) {
    Field sums = transposed(sum_down_columns(map_cells(field.size(), value), axes[1], grid.place().y));
    sums = sum_down_columns(sums, axes[0], grid.place().x);
    return transposed(sums);
  };
  Field means = summed([&](std::size_t i) { return is_void(field[i]) ? 0.0F : field[i]; });
  const Field weights = summed([&](std::size_t i) { return is_void(field[i]) ? 0.0F : 1.0F; });
  for_cells(means.cells(), [&](std::size_t i) { means[i] = weights[i] > 0 ? means[i] / weights[i] : kVoid; });
  return means;
}

int blur_in_metres_reach(const Grid& grid, double sigma) {
  const auto [across, down] = axis_blurs(grid, sigma);
  return std::max(across.reach(), down.reach());
}

}  // namespace hogback
