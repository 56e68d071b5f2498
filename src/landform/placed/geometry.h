#pragma once

// Lines and outlines in metres, and where a grid's samples lie beside them.

#include <span>

#include "core/feature.h"
#include "core/raster.h"

namespace hogback {

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }

Points places_of(const Waypoints& points);
Points places_of(const std::vector<Station>& line);

/// The samples within `reach` metres of the box around the points. It has no cells if they are off the grid.
Window window_around(const MapFrame& frame, Size size, std::span<const Point> points, double reach);

/// The frame of a window of a grid.
inline MapFrame frame_of(const MapFrame& frame, const Window& window) {
  return {frame.at(window.x, window.y), frame.cell_x, frame.cell_y};
}

/// Copies `part` into that window of `field`.
void paste(const Field& part, const Window& window, Field& field);

/// Linear interpolation, with the edge's values beyond the edge.
float value_at(const Field& field, const MapFrame& frame, Point point);

/// Whether the point lies within half a cell of the grid's samples.
bool on_map(const Grid& grid, Point point);

/// The nearest point of a line to each sample of a window.
struct Nearest {
  Field distance;  ///< metres; the reach that was asked for, where the line is farther than that
  Field along;     ///< the number of the point before it, plus the share of the way to the next
};

/// The line has one point or more. A sample's result depends only on its column and row in `frame`, and the
/// cost follows the area within reach.
Nearest nearest_on_line(const MapFrame& frame, const Window& window, std::span<const Point> line,
                        double reach);

/// The value of a list at a place given as in Nearest::along.
template <class Item, class Value>
float value_along(const std::vector<Item>& items, float along, const Value& value) {
  const std::size_t before = std::min(static_cast<std::size_t>(along), items.size() - 1);
  const auto from = static_cast<float>(std::invoke(value, items[before]));
  const auto to = static_cast<float>(std::invoke(value, items[std::min(before + 1, items.size() - 1)]));
  return from + (to - from) * (along - static_cast<float>(before));
}

/// Metres outside a closed outline, negative inside, and held within ±`reach`. Where the outline crosses
/// itself, all that it winds around is inside.
Field outline_distance(const MapFrame& frame, const Window& window, const Points& outline, double reach);

/// Throws an InputError unless the outline has three points or more that are not all on one line.
void check_outline(const Points& outline);

/// The area in m² that an outline encloses. It is too small where the outline crosses itself.
double outline_area(const Points& outline);

double line_length(std::span<const Point> line);

/// Averages each item of a list with its neighbours, so many times over.
template <class Item>
void smooth_line(std::vector<Item>& items, int rounds) {
  for (int round = 0; round < rounds && !items.empty(); ++round) {
    Item before = items.front();
    for (std::size_t n = 0; n < items.size(); ++n) {
      const Item here = items[n];
      items[n] = here + ((before - here) + (items[std::min(n + 1, items.size() - 1)] - here)) * 0.25F;
      before = here;
    }
  }
}

/// A smooth curve through the points, in steps of at most `step` metres.
struct Curve {
  Points points;
  std::vector<std::size_t> knots;  ///< the places among them of the given points
};
Curve curve_through(const Points& points, double step, bool closed = false);

}  // namespace hogback
