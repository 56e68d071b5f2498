#include "landform/placed/brush_footprint.h"

namespace hogback {
namespace {

/// The tip as these cells can show it.
struct DrawnTip {
  double radius;
  double fade;  // metres
  double strength;
};

DrawnTip drawn_tip(const Waypoints& stroke, const BrushTip& tip, const MapFrame& frame) {
  const double cell = std::max(frame.cell_x, frame.cell_y);
  const double radius = std::max(tip.radius, cell);
  const double fade = std::max(tip.soft * tip.radius, cell);
  if (tip.keeps_strength || tip.radius >= cell) return {radius, fade, 1};
  // It keeps its volume, which follows the width for a line and its square for a dab.
  const double length = line_length(places_of(stroke));
  const double narrowing = std::min(tip.radius * (2 - tip.soft) / cell, 1.0);
  return {radius, fade, narrowing * (length + narrowing * cell) / (length + cell)};
}

/// The samples of some rows of a window that lie in the box around the part of a segment that can reach them.
Window samples_near(Point a, Point b, double radius, const MapFrame& frame, const Window& rows) {
  double first = 0;
  double last = 1;
  if (a.y != b.y) {
    first = std::clamp((frame.at(0, rows.y).y - radius - a.y) / (b.y - a.y), 0.0, 1.0);
    last = std::clamp((frame.at(0, rows.end_y() - 1).y + radius - a.y) / (b.y - a.y), 0.0, 1.0);
  }
  const std::array ends{between(a, b, first), between(a, b, last)};
  const Window box = window_around(frame, {rows.end_x(), rows.end_y()}, ends, radius);
  const int x = std::max(box.x, rows.x);
  const int y = std::max(box.y, rows.y);
  return {x, y, {std::max(box.end_x() - x, 0), std::max(box.end_y() - y, 0)}};
}

/// A stroke of one point has one segment, of no length.
std::size_t stroke_segments(const Waypoints& stroke) {
  return stroke.size() > 1 ? stroke.size() - 1 : stroke.size();
}
const Waypoint& segment_end(const Waypoints& stroke, std::size_t n) {
  return stroke[std::min(n + 1, stroke.size() - 1)];
}

// The weight of the nearest point would leave a crease inside each bend, and a sum along the stroke would
// double where it crosses itself. So each separate approach of the stroke to a sample counts once, by how far
// the weight rises during it, and the approaches are joined as eighth powers. That is exact for a dab and a
// straight line, never over 1, and at most 9% over the stronger of two approaches.
void add_segment(const Waypoints& stroke, std::size_t n, const DrawnTip& tip, const MapFrame& frame,
                 const BrushTile& tile, std::vector<double>& powers) {
  const Point from = stroke[n].at;
  const Point run = segment_end(stroke, n).at - from;
  const double first = stroke[n].value.value_or(1);
  const double last = segment_end(stroke, n).value.value_or(1);
  const double inverse = 1 / std::max(run.x * run.x + run.y * run.y, 1e-30);
  const double sharpness = 1 / tip.fade;
  const auto power = [&](Point off, double pressure) {
    const double t = std::clamp((tip.radius - distance({}, off)) * sharpness, 0.0, 1.0);
    const double weight = pressure * t * t * (3 - 2 * t);
    const double fourth = (weight * weight) * (weight * weight);
    return fourth * fourth;
  };
  const Window near = samples_near(from, from + run, tip.radius, frame, tile.window);
  for (int y = near.y; y < near.end_y(); ++y) {
    for (int x = near.x; x < near.end_x(); ++x) {
      const Point off = frame.at(x, y) - from;
      const double share = std::clamp((off.x * run.x + off.y * run.y) * inverse, 0.0, 1.0);
      if (n > 0 && share == 0 && last <= first) continue;
      double peak = power(off - run * share, first + (last - first) * share);
      if (peak == 0 && first == last) continue;
      if (first != last) peak = std::max({peak, power(off, first), power(off - run, last)});
      const double before = n > 0 ? power(off, first) : 0;
      double& sum = powers[tile.index(x, y)];
      if (peak > before && before < 1) sum += (1 - sum) * std::min((peak - before) / (1 - before), 1.0);
    }
  }
}

}  // namespace

Footprint::Footprint(const Waypoints& stroke, const BrushTip& tip, const MapFrame& frame,
                     const Window& window, int side)
    : side_(side) {
  const DrawnTip drawn = drawn_tip(stroke, tip, frame);
  const auto tile_window = [&](int column, int row, int across) {
    const int x = std::max(column * side, window.x);
    const int y = std::max(row * side, window.y);
    return Window{x,
                  y,
                  {std::min((column + across) * side, window.end_x()) - x,
                   std::min((row + 1) * side, window.end_y()) - y}};
  };
  std::vector<std::tuple<int, int, std::size_t>> touches;  // a tile's row and column, and a segment
  for (std::size_t n = 0; n < stroke_segments(stroke); ++n) {
    check_cancelled();
    const std::array ends{stroke[n].at, segment_end(stroke, n).at};
    const Window box = window_around(frame, {window.end_x(), window.end_y()}, ends, drawn.radius);
    for (int row = std::max(box.y, window.y) / side; row * side < box.end_y(); ++row) {
      const Window near =
          samples_near(ends[0], ends[1], drawn.radius, frame, tile_window(0, row, window.end_x() / side + 1));
      for (int column = near.x / side; near.size.cells() > 0 && column * side < near.end_x(); ++column)
        touches.emplace_back(row, column, n);
    }
  }
  std::sort(touches.begin(), touches.end());
  std::vector<std::size_t> starts;
  for (std::size_t k = 0; k < touches.size(); ++k) {
    const Window place = tile_window(std::get<1>(touches[k]), std::get<0>(touches[k]), 1);
    if (!tiles_.empty() && tiles_.back().window == place) continue;
    tiles_.push_back({place, {}});
    starts.push_back(k);
  }
  starts.push_back(touches.size());
  for_tasks(tiles_.size(), [&](std::size_t t) {
    BrushTile& tile = tiles_[t];
    std::vector<double> powers(tile.window.size.cells());
    for (std::size_t k = starts[t]; k < starts[t + 1]; ++k)
      add_segment(stroke, std::get<2>(touches[k]), drawn, frame, tile, powers);
    tile.weights.resize(powers.size());
    for (std::size_t i = 0; i < powers.size(); ++i) {
      if (powers[i] > 0)
        tile.weights[i] = static_cast<float>(drawn.strength * std::sqrt(std::sqrt(std::sqrt(powers[i]))));
    }
  });
}

std::optional<std::size_t> Footprint::tile_at(int x, int y) const {
  const auto order = [&](int column, int row) { return std::pair(row / side_, column / side_); };
  const auto found = std::partition_point(tiles_.begin(), tiles_.end(), [&](const BrushTile& tile) {
    return order(tile.window.x, tile.window.y) < order(x, y);
  });
  if (found == tiles_.end()) return std::nullopt;
  const Window& window = found->window;
  if (x < window.x || y < window.y || x >= window.end_x() || y >= window.end_y()) return std::nullopt;
  return found - tiles_.begin();
}

bool stroke_reaches(const Waypoints& stroke, double radius, const MapFrame& frame, const Window& window) {
  const double reach = std::max({radius, frame.cell_x, frame.cell_y});
  for (std::size_t n = 0; n < stroke_segments(stroke); ++n) {
    if (samples_near(stroke[n].at, segment_end(stroke, n).at, reach, frame, window).size.cells() > 0)
      return true;
  }
  return false;
}

}  // namespace hogback
