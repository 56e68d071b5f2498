#include "landform/placed/brush_footprint.h"

namespace hogback {
namespace {

/// The tip as these cells can show it.
struct DrawnTip {
  double radius;
  double fade;  // metres
  double strength;
  double pressure;  // the greatest
};

DrawnTip drawn_tip(const Waypoints& stroke, const BrushTip& tip, const MapFrame& frame) {
  const double cell = std::max(frame.cell_x, frame.cell_y);
  const double radius = std::max(tip.radius, cell);
  const double fade = std::max(tip.soft * tip.radius, cell);
  double pressure = 1e-30;
  for (const Waypoint& point : stroke) pressure = std::max(pressure, point.value.value_or(1));
  if (tip.keeps_strength || tip.radius >= cell) return {radius, fade, 1, pressure};
  // It keeps its volume, which follows the width for a line and its square for a dab.
  const double length = line_length(places_of(stroke));
  const double narrowing = std::min(tip.radius * (2 - tip.soft) / cell, 1.0);
  return {radius, fade, narrowing * (length + narrowing * cell) / (length + cell), pressure};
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

/// One segment of a stroke, as a row of dabs. Places are measured from its start.
class StrokeSegment {
 public:
  StrokeSegment(const Waypoint& from, const Waypoint& to, const DrawnTip& tip)
      : run_(to.at - from.at),
        squared_length_(run_.x * run_.x + run_.y * run_.y),
        inverse_(1 / std::max(squared_length_, 1e-30)),
        first_(from.value.value_or(1) / tip.pressure),
        gain_(to.value.value_or(1) / tip.pressure - first_),
        radius_(tip.radius),
        sharpness_(1 / tip.fade) {}

  /// The weight of the dab that is this share of the way along.
  [[nodiscard]] double dab(Point off, double share) const {
    const double t = std::clamp((radius_ - distance(off, run_ * share)) * sharpness_, 0.0, 1.0);
    return (first_ + gain_ * share) * t * t * (3 - 2 * t);
  }

  /// Where pressure varies, the strongest dab is not the nearest, and taking the nearest would leave a
  /// crease.
  [[nodiscard]] double strongest_dab(Point off) const {
    constexpr int kHalvings = 10;
    const double foot = (off.x * run_.x + off.y * run_.y) * inverse_;
    double near = std::clamp(foot, 0.0, 1.0);
    double far = gain_ > 0 ? 1 : 0;
    const auto grows = [&](double share) {
      const double away = distance(off, run_ * share);
      const double t = std::min((radius_ - away) * sharpness_, 1.0);
      return t > 0 && std::abs(gain_) * t * (3 - 2 * t) * away >= (first_ + gain_ * share) * 6 * (1 - t) *
                                                                      sharpness_ * std::abs(share - foot) *
                                                                      squared_length_;
    };
    if (gain_ == 0 || near == far || !grows(near)) return dab(off, near);
    if (grows(far)) return dab(off, far);
    for (int n = 0; n < kHalvings; ++n) {
      const double middle = (near + far) / 2;
      (grows(middle) ? near : far) = middle;
    }
    return dab(off, near);
  }

 private:
  Point run_;
  double squared_length_;
  double inverse_;
  double first_;  // pressure, as a share of the stroke's greatest
  double gain_;
  double radius_;
  double sharpness_;
};

// The strongest dab alone would leave a crease inside each bend, and a sum along the stroke would double
// where it crosses itself. So each separate approach of the stroke to a sample counts once, by how far the
// weight rises during it, and the approaches are joined as fourth powers. That is exact for a dab and a
// straight line, never over the stroke's greatest pressure, and at most 19% over the stronger of two
// approaches.
void add_segment(const Waypoints& stroke, std::size_t n, const DrawnTip& tip, const MapFrame& frame,
                 const BrushTile& tile, std::vector<double>& powers) {
  const auto fourth = [](double weight) { return (weight * weight) * (weight * weight); };
  const StrokeSegment segment(stroke[n], segment_end(stroke, n), tip);
  const Window near = samples_near(stroke[n].at, segment_end(stroke, n).at, tip.radius, frame, tile.window);
  for (int y = near.y; y < near.end_y(); ++y) {
    for (int x = near.x; x < near.end_x(); ++x) {
      const Point off = frame.at(x, y) - stroke[n].at;
      const double peak = fourth(segment.strongest_dab(off));
      if (peak == 0) continue;
      const double before = n > 0 ? fourth(segment.dab(off, 0)) : 0;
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
        tile.weights[i] =
            static_cast<float>(drawn.strength * drawn.pressure * std::sqrt(std::sqrt(powers[i])));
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
