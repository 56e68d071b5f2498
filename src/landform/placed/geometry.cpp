#include "landform/placed/geometry.h"

#include "core/error.h"

namespace hogback {
namespace {

/// The side, in samples, of the blocks that each keep only the segments that could be nearest.
constexpr int kSearchBlock = 16;

struct LineSegment {
  Point from;
  Point run;
  double inverse;  // of its squared length

  [[nodiscard]] double share_at(Point point) const {
    return std::clamp(((point.x - from.x) * run.x + (point.y - from.y) * run.y) * inverse, 0.0, 1.0);
  }
  [[nodiscard]] double squared_distance(Point point) const {
    const Point off = point - from - run * share_at(point);
    return off.x * off.x + off.y * off.y;
  }
};

class LineSearch {
 public:
  LineSearch(const MapFrame& frame, const Window& window, std::span<const Point> line, double reach)
      : frame_(frame),
        window_(window),
        reach_(reach),
        found_{Field(window.size, static_cast<float>(reach)), Field(window.size, 0.0F)} {
    for (std::size_t n = 0; n == 0 || n + 1 < line.size(); ++n) {
      const Point run = line[std::min(n + 1, line.size() - 1)] - line[n];
      segments_.push_back({line[n], run, 1 / std::max(run.x * run.x + run.y * run.y, 1e-30)});
    }
  }

  Nearest search() && {
    constexpr int kTaskSide = 8 * kSearchBlock;
    std::vector<std::uint32_t> all(segments_.size());
    std::iota(all.begin(), all.end(), 0);
    const std::size_t across = divide_up(window_.size.width, kTaskSide);
    for_tasks(across * divide_up(window_.size.height, kTaskSide), [&](std::size_t n) {
      divide(static_cast<int>(n % across) * kTaskSide, static_cast<int>(n / across) * kTaskSide, kTaskSide,
             all);
    });
    return std::move(found_);
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): it goes three deep
  void divide(int x, int y, int side, const std::vector<std::uint32_t>& candidates) {
    if (x >= window_.size.width || y >= window_.size.height) return;
    const Point middle = frame_.at(window_.x + x + side / 2.0, window_.y + y + side / 2.0);
    const double radius = (side / 2.0 + 1) * distance({0, 0}, {frame_.cell_x, frame_.cell_y});
    double least = std::numeric_limits<double>::max();
    for (const std::uint32_t n : candidates) least = std::min(least, segments_[n].squared_distance(middle));
    const double farthest = std::min(std::sqrt(least) + radius, reach_) + radius;
    std::vector<std::uint32_t> near;
    for (const std::uint32_t n : candidates) {
      if (segments_[n].squared_distance(middle) <= farthest * farthest) near.push_back(n);
    }
    if (near.empty()) return;
    if (side <= kSearchBlock && (near.size() <= 4 || side <= kSearchBlock / 4)) return fill(x, y, side, near);
    const int half = side / 2;
    for (int corner = 0; corner < 4; ++corner)
      divide(x + corner % 2 * half, y + corner / 2 * half, half, near);
  }

  void fill(int left, int top, int side, const std::vector<std::uint32_t>& near) {
    for (int y = top; y < std::min(top + side, window_.size.height); ++y) {
      for (int x = left; x < std::min(left + side, window_.size.width); ++x) {
        const Point point = frame_.at(window_.x + x, window_.y + y);
        double least = reach_ * reach_;
        std::optional<std::uint32_t> best;
        for (const std::uint32_t n : near) {
          const double squared = segments_[n].squared_distance(point);
          if (squared < least) std::tie(least, best) = std::pair(squared, n);
        }
        if (!best) continue;
        found_.distance(x, y) = static_cast<float>(std::sqrt(least));
        found_.along(x, y) = static_cast<float>(*best + segments_[*best].share_at(point));
      }
    }
  }

  const MapFrame& frame_;
  const Window& window_;
  double reach_;
  std::vector<LineSegment> segments_;
  Nearest found_;
};

}  // namespace

Points places_of(const Waypoints& points) {
  Points places;
  for (const Waypoint& point : points) places.push_back(point.at);
  return places;
}

Points places_of(const std::vector<Station>& line) {
  Points places;
  for (const Station& station : line) places.push_back(station.at);
  return places;
}

Window window_around(const MapFrame& frame, Size size, std::span<const Point> points, double reach) {
  Point low = points.front();
  Point high = low;
  for (const Point point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  const auto within = [](double index, int samples) {
    return static_cast<int>(std::clamp(index, 0.0, static_cast<double>(samples)));
  };
  low = low - Point{reach, reach};
  high = high + Point{reach, reach};
  const int x = within(std::ceil(frame.column(low)), size.width);
  const int y = within(std::ceil(frame.row(low)), size.height);
  return {x,
          y,
          {std::max(within(std::floor(frame.column(high)) + 1, size.width) - x, 0),
           std::max(within(std::floor(frame.row(high)) + 1, size.height) - y, 0)}};
}

void paste(const Field& part, const Window& window, Field& field) {
  if (part.empty()) return;
  for_rows(part.height(),
           [&](int y) { std::copy_n(part.row(y), part.width(), &field(window.x, window.y + y)); });
}

float value_at(const Field& field, const MapFrame& frame, Point point) {
  const double u = std::clamp(frame.column(point), 0.0, field.width() - 1.0);
  const double v = std::clamp(frame.row(point), 0.0, field.height() - 1.0);
  const int x = static_cast<int>(u);
  const int y = static_cast<int>(v);
  const auto row = [&](int at) {
    const float left = field(x, at);
    return left + (field(std::min(x + 1, field.width() - 1), at) - left) * static_cast<float>(u - x);
  };
  return row(y) + (row(std::min(y + 1, field.height() - 1)) - row(y)) * static_cast<float>(v - y);
}

bool on_map(const Grid& grid, Point point) {
  const MapFrame frame = MapFrame::of(grid);
  const auto within = [](double index, int samples) { return index >= -0.501 && index <= samples - 0.499; };
  return within(frame.column(point), grid.size.width) && within(frame.row(point), grid.size.height);
}

Nearest nearest_on_line(const MapFrame& frame, const Window& window, std::span<const Point> line,
                        double reach) {
  return LineSearch(frame, window, line, reach).search();
}

Field outline_distance(const MapFrame& frame, const Window& window, const Points& outline, double reach) {
  Points ring = outline;
  ring.push_back(outline.front());
  Field metres = nearest_on_line(frame, window, ring, reach).distance;
  for_rows(window.size.height, [&](int y) {
    const double south = frame.at(0, window.y + y).y;
    std::vector<std::pair<double, int>> crossings;  // how far east, and which way
    for (std::size_t n = 0; n + 1 < ring.size(); ++n) {
      const Point a = ring[n];
      const Point b = ring[n + 1];
      if ((a.y <= south) != (b.y <= south))
        crossings.emplace_back(a.x + (b.x - a.x) * (south - a.y) / (b.y - a.y), a.y < b.y ? 1 : -1);
    }
    std::sort(crossings.begin(), crossings.end());
    int winding = 0;
    auto next = crossings.begin();
    for (int x = 0; x < window.size.width; ++x) {
      for (; next != crossings.end() && next->first < frame.at(window.x + x, 0).x; ++next)
        winding += next->second;
      if (winding != 0) metres(x, y) = -metres(x, y);
    }
  });
  return metres;
}

void check_outline(const Points& outline) {
  for (std::size_t n = 1; n + 1 < outline.size(); ++n) {
    if (outline_area({outline.front(), outline[n], outline[n + 1]}) > 0) return;
  }
  throw InputError("an outline needs three points or more, not all on one line");
}

double outline_area(const Points& outline) {
  double twice = 0;
  for (std::size_t n = 1; n + 1 < outline.size(); ++n) {
    const Point a = outline[n] - outline.front();
    const Point b = outline[n + 1] - outline.front();
    twice += a.x * b.y - a.y * b.x;
  }
  return std::abs(twice) / 2;
}

double line_length(std::span<const Point> line) {
  double length = 0;
  for (std::size_t n = 1; n < line.size(); ++n) length += distance(line[n - 1], line[n]);
  return length;
}

// Hermite curves whose tangents are scaled to each span, so that uneven spacing makes no loops.
Curve curve_through(const Points& points, double step, bool closed) {
  constexpr double kMostSteps = 100000;
  const std::size_t count = points.size();
  step = std::max(step, line_length(points) / kMostSteps);
  const auto heading = [&](std::size_t k) {
    const Point before = points[closed ? (k + count - 1) % count : std::max<std::size_t>(k, 1) - 1];
    const Point after = points[closed ? (k + 1) % count : std::min(k + 1, count - 1)];
    return (after - before) * (1 / std::max(distance(before, points[k]) + distance(points[k], after), 1e-12));
  };
  Curve curve{{points.front()}, {0}};
  for (std::size_t k = 0; k + (closed ? 0 : 1) < count; ++k) {
    const std::size_t next = (k + 1) % count;
    const double span = distance(points[k], points[next]);
    const Point out = heading(k);
    const Point in = heading(next);
    // The curve is quickest, by half as much again, where both tangents are 0.
    const auto pieces = static_cast<int>(std::ceil(1.5 * span / std::max(step, 1e-12)));
    for (int n = 1; n <= pieces; ++n) {
      const double t = static_cast<double>(n) / pieces;
      curve.points.push_back(between(points[k], points[next], t * t * (3 - 2 * t)) +
                             (out * (1 - t) - in * t) * (span * t * (1 - t)));
    }
    curve.knots.push_back(curve.points.size() - 1);
  }
  return curve;
}

}  // namespace hogback
