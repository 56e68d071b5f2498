#include "filter/displace.h"

#include "core/hash.h"
#include "filter/fractal.h"

namespace hogback {
namespace {

/// The most bends along the map. Finer ones would be lost in the rounding of positions.
constexpr double kMostBends = 1e5;

/// An offset along one axis, split so that it rounds alike wherever the grid starts.
struct SplitOffset {
  int whole;
  float rest;

  SplitOffset(double cells, int samples) {
    cells = std::clamp<double>(cells, -samples, samples);
    whole = static_cast<int>(std::floor(cells));
    rest = static_cast<float>(cells - whole);
  }

  [[nodiscard]] int nearest() const { return whole + (rest >= 0.5F ? 1 : 0); }

  /// Catmull-Rom through four values, of which the second is at `whole`.
  [[nodiscard]] float cubic(const std::array<float, 4>& v) const {
    const float before = v[0] - v[1];
    const float next = v[2] - v[1];
    const float after = v[3] - v[1];
    return v[1] +
           0.5F * rest *
               (next - before + rest * (2 * before + 4 * next - after + rest * (after - before - 3 * next)));
  }
};

int reflected_index(int i, int count) {
  const int edge = std::clamp(i, 0, count - 1);
  return std::clamp(2 * edge - i, 0, count - 1);
}

float displaced_value(const Field& field, int x, int y, SplitOffset east, SplitOffset south,
                      Sampling sampling) {
  const auto at = [&](int across, int down) {
    return field(reflected_index(x + across, field.width()), reflected_index(y + down, field.height()));
  };
  const float nearest = at(east.nearest(), south.nearest());
  if (is_void(nearest)) return field(x, y);
  if (sampling == Sampling::nearest) return nearest;
  float low = nearest;
  float high = nearest;
  std::array<float, 4> rows{};
  for (int v = 0; v < 4; ++v) {
    std::array<float, 4> row{};
    for (int u = 0; u < 4; ++u) {
      const float value = at(east.whole + u - 1, south.whole + v - 1);
      row[u] = is_void(value) ? nearest : value;
    }
    rows[v] = east.cubic(row);
    if (v == 0 || v == 3) continue;
    low = std::min({low, row[1], row[2]});
    high = std::max({high, row[1], row[2]});
  }
  return std::clamp(south.cubic(rows), low, high);
}

}  // namespace

Field displaced(const Field& field, const Grid& grid, const Displacement& by, Sampling sampling,
                const Progress& progress) {
  const auto noise = [&](std::string_view axis) {
    return placed_fractal_field({.frequency = std::min(grid.map_extent() / by.wavelength, kMostBends),
                                 .octaves = by.octaves,
                                 .gain = by.gain,
                                 .seed = hash(by.seed, axis)},
                                grid, progress);
  };
  const Field east = noise("x");
  const Field south = noise("y");
  const Size map = grid.place().map;
  return map_points(grid.size, [&](int x, int y) {
    const double u = east(x, y);
    const double v = south(x, y);
    // This nears `amount` smoothly. A hard limit would crease the result.
    const double metres = by.amount / std::sqrt(1 + u * u + v * v);
    return displaced_value(field, x, y, {u * metres / grid.cell_x, map.width},
                           {v * metres / grid.cell_y, map.height}, sampling);
  });
}

int displacement_reach(const Grid& grid, double amount) {
  constexpr int kCubicTaps = 2;
  return static_cast<int>(
             std::min<double>(std::ceil(amount / std::min(grid.cell_x, grid.cell_y)), kMaxMapSide)) +
         kCubicTaps;
}

}  // namespace hogback
