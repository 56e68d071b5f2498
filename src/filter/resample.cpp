#include "filter/resample.h"

#include <vector>

#include "core/statistics.h"
#include "filter/voids.h"
#include "kernels/rows.h"
#include "kernels/wide.h"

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

/// Where new sample `i` lies among the old ones.
double source_position(const Grid& grid, int from, int to, int i) {
  const double scale = static_cast<double>(grid.span(from)) / grid.span(to);
  return grid.georeference ? (i + 0.5) * scale - 0.5 : i * scale;
}

/// For each new sample along one axis, the weights of `count` consecutive old ones.
struct Taps {
  int count = 0;
  std::vector<int> first;
  std::vector<float> weights;

  Taps(const Grid& grid, int from, int to, Interpolation interpolation) {
    const double stretch = std::max(static_cast<double>(grid.span(from)) / grid.span(to), 1.0);
    // Shrinking needs no more than a tent to average with.
    if (stretch > 1 && interpolation == Interpolation::spline) interpolation = Interpolation::linear;
    const int reach = static_cast<int>(std::ceil(stretch * (interpolation == Interpolation::linear ? 1 : 2)));
    count = std::min(2 * reach, from);
    for (int i = 0; i < to; ++i) {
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
        if (interpolation == Interpolation::cubic) {  // beyond the edge, the slope goes on
          row[edge - window] += share;
          row[std::clamp(2 * edge - k, window, window + count - 1) - window] -= share;
        }
      }
      first.push_back(window);
      for (const double share : row) weights.push_back(static_cast<float>(share / total));
    }
  }

  [[nodiscard]] const float* of(int i) const { return &weights[static_cast<std::size_t>(i) * count]; }
};

Field resample_across(const Field& field, const Grid& grid, int width, Interpolation interpolation) {
  const Taps taps(grid, field.width(), width, interpolation);
  Field out({width, field.height()});
  const auto weigh = [&](auto count) {
    for_rows(field.height(), [&](int y) {
      const float* source = field.row(y);
      float* row = out.row(y);
      for (int x = 0; x < width; ++x) {
        const float* near = source + taps.first[x];
        const float* weights = &taps.weights[static_cast<std::size_t>(x) * count];
        float sum = 0;
        for (int k = 0; k < count; ++k) sum += weights[k] * near[k];
        row[x] = sum;
      }
    });
  };
  // Enlarging takes two or four taps, and gets unrolled loops.
  if (taps.count == 2) {
    weigh(std::integral_constant<int, 2>());
  } else if (taps.count == 4) {
    weigh(std::integral_constant<int, 4>());
  } else {
    weigh(taps.count);
  }
  return out;
}

Field resample_down(const Field& field, const Grid& grid, int height, Interpolation interpolation) {
  const Taps taps(grid, field.height(), height, interpolation);
  Field out({field.width(), height});
  for_rows(height, [&](int y) {
    std::vector<const float*> rows(taps.count);
    for (int k = 0; k < taps.count; ++k) rows[k] = field.row(taps.first[y] + k);
    kernels::weigh_rows(rows, taps.of(y), field.width(), out.row(y));
  });
  return out;
}

Field resample_nearest(const Field& field, const Grid& grid, Size size) {
  const auto nearest = [&](int from, int to) {
    std::vector<int> old(to);
    for (int i = 0; i < to; ++i) {
      old[i] = std::clamp(static_cast<int>(std::lround(source_position(grid, from, to, i))), 0, from - 1);
    }
    return old;
  };
  const std::vector<int> columns = nearest(field.width(), size.width);
  const std::vector<int> rows = nearest(field.height(), size.height);
  return map_points(size, [&](int x, int y) { return field(columns[x], rows[y]); });
}

Field resample_shore(const Field& height, const Grid& grid, Size size) {
  Field out = resample(height, grid, size, Interpolation::cubic);
  if (!grid.sea_level) return out;
  const float sea = *grid.sea_level;
  const Field linear = resample(height, grid, size, Interpolation::linear);
  const Field dry =
      resample(map_cells(height.size(), [&](std::size_t i) { return height[i] > sea ? 1.0F : 0.0F; }), grid,
               size, Interpolation::linear);
  for_cells(out.cells(), [&](std::size_t i) {
    if (dry[i] < 0.5F) {
      out[i] = std::min(linear[i], sea);
    } else if (out[i] <= sea) {
      out[i] = std::max(linear[i], std::nextafter(sea + 1e-3F, kMaxHeight));
    }
  });
  return out;
}

/// Lakes stay level, and find their shores on the new heights.
Field resample_lakes(const Terrain& terrain, const Field& height) {
  const Field& old = terrain.layer(kWaterDepth);
  const auto spread = [&](const auto& value) {
    return resample(
        map_cells(old.size(),
                  [&](std::size_t i) { return old[i] > 0 && !is_void(terrain.height()[i]) ? value(i) : 0; }),
        terrain.grid(), height.size(), Interpolation::linear);
  };
  const Field wet = spread([](std::size_t) { return 1.0F; });
  Field depth = spread([&](std::size_t i) { return terrain.height()[i] + old[i]; });
  for_cells(depth.cells(), [&](std::size_t i) {
    const float under = wet[i] >= 0.3F ? depth[i] / wet[i] - height[i] : 0;
    depth[i] = under > 0 ? under : 0;
  });
  return depth;
}

/// Kinds of water cannot be averaged: halfway between land and sea is not a lake.
Field resample_waters(const Field& waters, const Grid& grid, Size size) {
  const auto share_from = [&](Water least) {
    return resample(
        map_cells(waters.size(), [&](std::size_t i) { return water_of(waters[i]) >= least ? 1.0F : 0.0F; }),
        grid, size, Interpolation::linear);
  };
  const Field wet = share_from(Water::river);
  const Field open = share_from(Water::lake);
  const Field sea = share_from(Water::sea);
  return map_cells(size, [&](std::size_t i) {
    if (open[i] >= 0.5F) return static_cast<float>(2 * sea[i] > open[i] ? Water::sea : Water::lake);
    return static_cast<float>(wet[i] >= 0.5F ? Water::river : Water::none);
  });
}

}  // namespace

Field resample(const Field& field, const Grid& grid, Size size, Interpolation interpolation) {
  if (size == field.size()) return field;
  // The pass across is not vectorised, so it takes the turn with fewer rows.
  Field out = size.height < field.height()
                  ? resample_across(resample_down(field, grid, size.height, interpolation), grid, size.width,
                                    interpolation)
                  : resample_down(resample_across(field, grid, size.width, interpolation), grid, size.height,
                                  interpolation);
  // Weights add up to 1 only nearly, and level ground or a mask of 1 must stay exactly so.
  const Statistics old = statistics(field);
  if (interpolation != Interpolation::cubic || old.min == old.max || size.cells() < field.cells()) {
    for_cells_wide(out.cells(), [values = out.data(), least = old.min, most = old.max](std::size_t i) {
      values[i] = std::min(std::max(values[i], float{least}), float{most});
    });
  }
  return out;
}

Field resample_heights(const Field& height, const Grid& grid, Size size) {
  if (size == height.size()) return height;
  if (!has_voids(height)) return resample_shore(height, grid, size);
  Field out = resample_shore(bridge_voids(height), grid, size);
  const Field nearest = resample_nearest(height, grid, size);
  for_cells(out.cells(), [&](std::size_t i) {
    if (is_void(nearest[i])) out[i] = kVoid;
  });
  return out;
}

Terrain resample(const Terrain& terrain, Size size) {
  if (size == terrain.size()) return terrain;
  Grid grid = terrain.grid().resized(size);
  Terrain out(std::move(grid), resample_heights(terrain.height(), terrain.grid(), size));
  for (const std::string& name : terrain.layer_names()) {
    if (name == kWaterDepth) {
      out.set(name, resample_lakes(terrain, out.height()));
    } else if (name == kWaters) {
      out.set(name, resample_waters(terrain.layer(name), terrain.grid(), size));
    } else if (name != kHeight) {
      out.set(name, resample(terrain.layer(name), terrain.grid(), size, Interpolation::linear));
    }
  }
  return out;
}

}  // namespace hogback
