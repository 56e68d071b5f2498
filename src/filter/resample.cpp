#include "filter/resample.h"

#include <vector>

#include "core/statistics.h"
#include "filter/resample_taps.h"
#include "filter/voids.h"
#include "kernels/rows.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// How far above sea level resampled land is kept, in metres, so that it is not taken for sea.
constexpr float kCoastClearance = 1e-3F;
/// A new sample can be lake only if at least this share of the old samples around it, by weight, was lake. It
/// was chosen by eye.
constexpr float kLeastLakeShare = 0.3F;

/// The least and the greatest value that is not void, as `statistics` gives them but quicker.
std::pair<float, float> extremes(const Field& field) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  std::vector<std::pair<float, float>> parts(divide_up(field.cells(), 4 * kBlockCells));
  for_blocks(field.cells(), 4 * kBlockCells, [&](std::size_t begin, std::size_t end) {
    constexpr std::size_t kLanes = 256;
    std::vector<float> lows(kLanes, kInfinity);
    std::vector<float> highs(kLanes, -kInfinity);
    for (std::size_t first = begin; first < end; first += kLanes) {
      wide_loop(0, std::min(kLanes, end - first),
                [values = &field[first], low = lows.data(), high = highs.data()](std::size_t k) {
                  low[k] = std::min(float{low[k]}, float{values[k]});
                  high[k] = std::max(float{high[k]}, float{values[k]});
                });
    }
    parts[begin / (4 * kBlockCells)] = {std::ranges::min(lows), std::ranges::max(highs)};
  });
  std::pair all(kInfinity, -kInfinity);
  for (const auto& [low, high] : parts) all = {std::min(all.first, low), std::max(all.second, high)};
  // Adding 0 turns -0 into 0, as instruction sets differ on which is the lesser.
  return all.first <= all.second ? std::pair(all.first + 0.0F, all.second + 0.0F) : std::pair(0.0F, 0.0F);
}

Field resample_horizontally(const Field& field, const Taps& taps) {
  const std::size_t width = taps.first.size();
  std::vector<float> by_tap(taps.weights.size());
  for (std::size_t n = 0; n < by_tap.size(); ++n)
    by_tap[n % taps.count * width + n / taps.count] = taps.weights[n];
  Field out({static_cast<int>(width), field.height()});
  for_rows(field.height(), [&](int y) {
    kernels::resample_row({field.row(y), static_cast<std::size_t>(field.width())},
                          {taps.first.data(), by_tap.data(), taps.count, width}, out.row(y));
  });
  return out;
}

Field resample_vertically(const Field& field, const Taps& taps) {
  const auto height = static_cast<int>(taps.first.size());
  Field out({field.width(), height});
  for_rows(height, [&](int y) {
    std::vector<const float*> rows(taps.count);
    for (int k = 0; k < taps.count; ++k) rows[k] = field.row(taps.first[y] + k);
    kernels::weigh_rows(rows, taps.of(y), field.width(), out.row(y));
  });
  return out;
}

Field resample_nearest(const Field& field, const Resampling& how) {
  const auto nearest = [&](int from, int to, int begin, int count) {
    std::vector<int> old(count);
    for (int i = 0; i < count; ++i)
      old[i] = std::clamp(static_cast<int>(std::lround(source_position(how.grid, from, to, begin + i))), 0,
                          from - 1);
    return old;
  };
  const auto& [x, y, size] = how.window;
  const std::vector<int> columns = nearest(how.grid.size.width, how.to.width, x, size.width);
  const std::vector<int> rows = nearest(how.grid.size.height, how.to.height, y, size.height);
  return map_points(size,
                    [&](int u, int v) { return field(columns[u] - how.source.x, rows[v] - how.source.y); });
}

/// Holds each sample of `out` within the range of the samples of `old` that its cubic weighs. Past the
/// outermost old samples a slope carries on, and only the range of the whole field holds it.
void remove_overshoot(const Field& old, const Resampling& how, Field& out) {
  const Taps across = Taps::across(how, Interpolation::cubic);
  const Taps down = Taps::down(how, Interpolation::cubic);
  const Statistics whole = statistics(old);
  const auto extrapolated = [&](int from, int to, int begin, int count) {
    std::vector<std::uint8_t> flags(count);
    for (int i = 0; i < count; ++i) {
      const double position = source_position(how.grid, from, to, begin + i);
      flags[i] = how.grid.georeference && (position < 0 || position > from - 1) ? 1 : 0;
    }
    return flags;
  };
  const std::vector<std::uint8_t> outer_columns =
      extrapolated(how.grid.size.width, how.to.width, how.window.x, out.width());
  const std::vector<std::uint8_t> outer_rows =
      extrapolated(how.grid.size.height, how.to.height, how.window.y, out.height());
  for_rows(out.height(), [&](int y) {
    std::vector<float> lows(old.width(), whole.max);
    std::vector<float> highs(old.width(), whole.min);
    for (int k = 0; k < down.count; ++k) {
      const float* row = old.row(down.first[y] + k);
      for (std::size_t x = 0; x < lows.size(); ++x) {
        lows[x] = std::min(lows[x], row[x]);
        highs[x] = std::max(highs[x], row[x]);
      }
    }
    float* row = out.row(y);
    for (int x = 0; x < out.width(); ++x) {
      const bool outer = outer_rows[y] != 0 || outer_columns[x] != 0;
      float low = outer ? whole.min : whole.max;
      float high = outer ? whole.max : whole.min;
      for (int k = across.first[x]; k < across.first[x] + across.count; ++k) {
        low = std::min(low, lows[k]);
        high = std::max(high, highs[k]);
      }
      row[x] = std::min(std::max(row[x], low), high);
    }
  });
}

Field resample_shore(const Field& height, const Resampling& how, Overshoot overshoot) {
  Field out = resample(height, how, Interpolation::cubic);
  if (overshoot == Overshoot::removed) remove_overshoot(height, how, out);
  if (!how.grid.sea_level) return out;
  const float sea = *how.grid.sea_level;
  const Field linear = resample(height, how, Interpolation::linear);
  const Field dry =
      resample(map_cells(height.size(), [&](std::size_t i) { return height[i] > sea ? 1.0F : 0.0F; }), how,
               Interpolation::linear);
  for_cells(out.cells(), [&](std::size_t i) {
    if (dry[i] < 0.5F) {
      out[i] = std::min(linear[i], sea);
    } else if (out[i] <= sea) {
      out[i] = std::max(linear[i], std::nextafter(sea + kCoastClearance, kMaxHeight));
    }
  });
  return out;
}

/// Returns water depths for the resampled `height`. The water level is resampled, not the depth, so that
/// lakes stay level and their shores follow the new heights.
Field resample_lakes(const Terrain& terrain, const Resampling& how, const Field& height) {
  const Field& old = terrain.layer(kWaterDepth);
  const auto spread = [&](const auto& value) {
    return resample(
        map_cells(old.size(),
                  [&](std::size_t i) { return old[i] > 0 && !is_void(terrain.height()[i]) ? value(i) : 0; }),
        how, Interpolation::linear);
  };
  const Field wet = spread([](std::size_t) { return 1.0F; });
  Field depth = spread([&](std::size_t i) { return terrain.height()[i] + old[i]; });
  for_cells(depth.cells(), [&](std::size_t i) {
    const float under = wet[i] >= kLeastLakeShare ? depth[i] / wet[i] - height[i] : 0;
    depth[i] = under > 0 ? under : 0;
  });
  return depth;
}

/// Resamples the layer `waters` by majority. Its values are categories and cannot be averaged: halfway
/// between land and sea is not a lake.
Field resample_waters(const Field& waters, const Resampling& how) {
  const auto share_from = [&](Water least) {
    return resample(
        map_cells(waters.size(), [&](std::size_t i) { return water_of(waters[i]) >= least ? 1.0F : 0.0F; }),
        how, Interpolation::linear);
  };
  const Field wet = share_from(Water::river);
  const Field open = share_from(Water::lake);
  const Field sea = share_from(Water::sea);
  return map_cells(wet.size(), [&](std::size_t i) {
    if (open[i] >= 0.5F) return static_cast<float>(2 * sea[i] > open[i] ? Water::sea : Water::lake);
    return static_cast<float>(wet[i] >= 0.5F ? Water::river : Water::none);
  });
}

Field resample_by_name(std::string_view name, const Field& values, const Resampling& how) {
  if (name == kWaters && how.to != how.grid.size) return resample_waters(values, how);
  return resample(values, how, Interpolation::linear);
}

Resampling window_of(const Field& field, const Grid& grid, Size size, const std::optional<Window>& window) {
  Resampling how = Resampling::whole(grid, field.size(), size);
  how.window = window.value_or(how.window);
  return how;
}

}  // namespace

Resampling Resampling::whole(Grid grid, Size from, Size to) {
  grid.size = from;
  return {std::move(grid), to, {0, 0, to}, {0, 0, from}};
}

Resampling Resampling::part(const Grid& grid, Size to, const Window& window) {
  if (to == grid.size) return {grid, to, window, window};
  // The cubic has the widest taps, and those of the two far corners bound the rest.
  const auto corner = [&](int x, int y) {
    const Resampling one{grid, to, {x, y, {1, 1}}, {0, 0, grid.size}};
    const Taps across = Taps::across(one, Interpolation::cubic);
    const Taps down = Taps::down(one, Interpolation::cubic);
    return Window{across.first[0], down.first[0], {across.count, down.count}};
  };
  const Window first = corner(window.x, window.y);
  const Window last = corner(window.end_x() - 1, window.end_y() - 1);
  return {grid, to, window, {first.x, first.y, {last.end_x() - first.x, last.end_y() - first.y}}};
}

double source_position(const Grid& grid, int from, int to, int i) {
  const double scale = static_cast<double>(grid.span(from)) / grid.span(to);
  return grid.georeference ? (i + 0.5) * scale - 0.5 : i * scale;
}

Field crop(const Field& field, const Window& window) {
  Field out(window.size);
  for_rows(out.height(),
           [&](int y) { std::copy_n(field.row(window.y + y) + window.x, out.width(), out.row(y)); });
  return out;
}

Terrain crop(const Terrain& terrain, const Window& window) {
  Terrain out(terrain.grid().part(window), Terrain::Layers());
  if (window.size == terrain.size()) return terrain;
  for (const auto& [name, layer] : terrain.layers()) out.set(name, crop(*layer, window));
  out.take_placed(terrain);
  return out;
}

Field resample(const Field& field, const Grid& grid, Size size, Interpolation interpolation,
               const std::optional<Window>& window) {
  return resample(field, window_of(field, grid, size, window), interpolation);
}

Field resample(const Field& source, const Resampling& how, Interpolation interpolation) {
  const Size from = how.grid.size;
  if (how.to == from) return crop(source, how.window.counted_from(how.source));
  const Resampling least = Resampling::part(how.grid, how.to, how.window);
  const Field cut =
      least.source == how.source ? Field() : crop(source, least.source.counted_from(how.source));
  const Field& field = cut.empty() ? source : cut;
  const Taps across = Taps::across(least, interpolation);
  const Taps down = Taps::down(least, interpolation);
  // Horizontal resampling is the slower, so it is done at whichever stage has fewer rows.
  Field out = how.to.height < from.height ? resample_horizontally(resample_vertically(field, down), across)
                                          : resample_vertically(resample_horizontally(field, across), down);
  // Rounded weights do not add up to exactly 1. Clamping keeps level ground level, and a mask of 1 at 1.
  const std::pair<float, float> old = extremes(source);
  if (interpolation != Interpolation::cubic || old.first == old.second || how.to.cells() < from.cells()) {
    for_cells_wide(out.cells(), [values = out.data(), least = old.first, most = old.second](std::size_t i) {
      values[i] = std::min(std::max(values[i], float{least}), float{most});
    });
  }
  return out;
}

Field resample_heights(const Field& height, const Grid& grid, Size size, Overshoot overshoot) {
  return resample_heights(height, Resampling::whole(grid, height.size(), size), overshoot);
}

Field resample_heights(const Field& source, const Resampling& how, Overshoot overshoot) {
  if (how.to == how.grid.size) return crop(source, how.window.counted_from(how.source));
  if (!has_voids(source)) return resample_shore(source, how, overshoot);
  Field out = resample_shore(bridge_voids(source), how, overshoot);
  const Field nearest = resample_nearest(source, how);
  for_cells(out.cells(), [&](std::size_t i) {
    if (is_void(nearest[i])) out[i] = kVoid;
  });
  return out;
}

Field resample_layer(std::string_view name, const Field& values, const Grid& grid, Size size,
                     const std::optional<Window>& window) {
  return resample_by_name(name, values, window_of(values, grid, size, window));
}

Terrain resample(const Terrain& terrain, Size size, Overshoot overshoot) {
  if (size == terrain.size()) return terrain;
  return resample(terrain,
                  Resampling::whole(terrain.grid(), terrain.size(), checked_size(size.width, size.height)),
                  overshoot);
}

Terrain resample(const Terrain& source, const Resampling& how, Overshoot overshoot) {
  if (how.to == how.grid.size) return crop(source, how.window.counted_from(how.source));
  Grid grid = how.grid.resized(how.to).part(how.window);
  Terrain out(std::move(grid), resample_heights(source.height(), how, overshoot));
  for (const std::string& name : source.layer_names()) {
    if (name == kWaterDepth) {
      out.set(name, resample_lakes(source, how, out.height()));
    } else if (name != kHeight) {
      out.set(name, resample_by_name(name, source.layer(name), how));
    }
  }
  out.take_placed(source);
  return out;
}

}  // namespace hogback
