#include "landform/region_mask.h"

#include "core/math.h"
#include "landform/placed/geometry.h"

namespace hogback {
namespace {

/// A sample within this many cells of an edge counts as inside, so that rounding cannot fray an outline that
/// runs along a row.
constexpr double kOnEdgeCells = 1e-6;

/// The frame of the whole map. A window's own frame would round its positions differently.
MapFrame whole_map_frame(Grid grid) {
  grid.placement.reset();
  return MapFrame::of(grid);
}

/// The grid's samples within `reach` of the box around the points, counted from the whole map's corner.
Window samples_around(const Grid& grid, std::span<const Point> points, double reach) {
  const Placement place = grid.place();
  const Window box = window_around(whole_map_frame(grid), place.map, points, reach);
  const int x = std::max(box.x, place.x);
  const int y = std::max(box.y, place.y);
  return {x,
          y,
          {std::max(std::min(box.end_x(), place.x + grid.size.width) - x, 0),
           std::max(std::min(box.end_y(), place.y + grid.size.height) - y, 0)}};
}

/// Raises the mask within `box`, where `outside(x, y)` gives metres beyond the edge for the box's samples.
template <class Outside>
void raise_mask(Field& mask, const Grid& grid, const Window& box, double soft, const Outside& outside) {
  const Placement place = grid.place();
  const auto half = static_cast<float>(soft / 2);
  const double slack = soft > 0 ? 0 : kOnEdgeCells * grid.widest_cell();
  for_rows(box.size.height, [&](int y) {
    for (int x = 0; x < box.size.width; ++x) {
      float& value = mask(box.x - place.x + x, box.y - place.y + y);
      value = std::max(value, math::smoothstep(-half, half, static_cast<float>(slack - outside(x, y))));
    }
  });
}

double wedge_product(Point a, Point b) { return a.x * b.y - a.y * b.x; }

bool winds_around(const Points& outline, Point point) {
  int winding = 0;
  Point from = outline.back();
  for (const Point to : outline) {
    const bool southward = from.y < to.y;
    if ((from.y <= point.y) != (to.y <= point.y) && (wedge_product(to - from, point - from) > 0) == southward)
      winding += southward ? 1 : -1;
    from = to;
  }
  return winding != 0;
}

/// The shares of the way along a side at which the outline meets it, in order from 0 to 1.
std::vector<double> meetings_along(const Points& outline, Point start, Point run) {
  constexpr double kTouch = 1e-9;
  std::vector<double> shares{0, 1};
  Point from = outline.back();
  for (const Point to : outline) {
    if (const double turn = wedge_product(run, to - from); turn != 0) {
      const double here = wedge_product(from - start, to - from) / turn;
      const double there = wedge_product(from - start, run) / turn;
      if (here > kTouch && here < 1 - kTouch && there > -kTouch && there < 1 + kTouch) shares.push_back(here);
    }
    from = to;
  }
  std::sort(shares.begin(), shares.end());
  shares.erase(std::unique(shares.begin(), shares.end(), [](double a, double b) { return b - a < kTouch; }),
               shares.end());
  return shares;
}

/// The stretches of an outline that have the inside on just one hand.
std::vector<Points> true_borders(const Points& outline) {
  constexpr double kSidestep = 1e-7;  // of a side's length
  std::vector<Points> borders;
  bool joined = false;
  for (std::size_t n = 0; n < outline.size(); ++n) {
    check_cancelled();
    const Point start = outline[n];
    const Point run = outline[(n + 1) % outline.size()] - start;
    if (run == Point{}) continue;
    const Point aside = Point{-run.y, run.x} * kSidestep;
    const std::vector<double> shares = meetings_along(outline, start, run);
    for (std::size_t k = 1; k < shares.size(); ++k) {
      const Point middle = start + run * ((shares[k - 1] + shares[k]) / 2);
      const bool border = winds_around(outline, middle + aside) != winds_around(outline, middle - aside);
      if (border && !joined) borders.push_back({start + run * shares[k - 1]});
      if (border) borders.back().push_back(start + run * shares[k]);
      joined = border;
    }
  }
  return borders;
}

}  // namespace

void add_outline(Field& mask, const Grid& grid, const Points& outline, double soft) {
  const MapFrame frame = whole_map_frame(grid);
  const double reach = soft / 2 + grid.widest_cell();
  const Window box = samples_around(grid, outline, reach);
  if (box.size.cells() == 0) return;
  const Field side = outline_distance(frame, box, outline, grid.widest_cell());
  if (soft == 0) return raise_mask(mask, grid, box, soft, [&](int x, int y) { return side(x, y); });

  Field metres(box.size, static_cast<float>(reach));
  for (const Points& border : true_borders(outline)) {
    const Window near = samples_around(grid, border, reach);
    if (near.size.cells() == 0) continue;
    const Field found = nearest_on_line(frame, near, border, reach).distance;
    for_rows(near.size.height, [&](int y) {
      for (int x = 0; x < near.size.width; ++x) {
        const int column = near.x - box.x + x;
        const int row = near.y - box.y + y;
        if (metres.contains(column, row)) metres(column, row) = std::min(metres(column, row), found(x, y));
      }
    });
  }
  // A sample that lies on a side is inside, unless that side is a border, where the sign makes no difference.
  const double on_side = kOnEdgeCells * grid.widest_cell();
  raise_mask(mask, grid, box, soft,
             [&](int x, int y) { return side(x, y) <= on_side ? -metres(x, y) : metres(x, y); });
}

void add_circle(Field& mask, const Grid& grid, Point middle, double radius, double soft) {
  const MapFrame frame = whole_map_frame(grid);
  const Window box = samples_around(grid, {&middle, 1}, radius + soft / 2 + grid.widest_cell());
  raise_mask(mask, grid, box, soft,
             [&](int x, int y) { return distance(frame.at(box.x + x, box.y + y), middle) - radius; });
}

void fade_along(Field& mask, const Grid& grid, Point from, Point to) {
  const MapFrame frame = whole_map_frame(grid);
  const Placement place = grid.place();
  const Point run = to - from;
  const double squared = run.x * run.x + run.y * run.y;
  for_rows(mask.height(), [&](int y) {
    for (int x = 0; x < mask.width(); ++x) {
      const Point off = frame.at(place.x + x, place.y + y) - from;
      mask(x, y) *= static_cast<float>(std::clamp((off.x * run.x + off.y * run.y) / squared, 0.0, 1.0));
    }
  });
}

bool box_meets_map(const Grid& grid, std::span<const Point> points, double reach) {
  return window_around(whole_map_frame(grid), grid.place().map, points, reach + grid.widest_cell() / 2)
             .size.cells() > 0;
}

}  // namespace hogback
