#include "passes/sculpt/course.h"

#include <fmt/format.h>

#include "core/hash.h"
#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

constexpr int kMostSteps = 4000;

Point far_corner(const Grid& grid) {
  return {(grid.size.width - 1) * grid.cell_x, (grid.size.height - 1) * grid.cell_y};
}

Course evenly_spaced(const Points& line, double step) {
  std::vector<double> reached{0};
  for (std::size_t k = 1; k < line.size(); ++k)
    reached.push_back(reached.back() + distance(line[k - 1], line[k]));
  const auto steps = static_cast<int>(std::clamp<double>(reached.back() / step, 1, kMostSteps));
  Course course{{}, reached.back() / steps};
  std::size_t k = 1;
  for (int n = 0; n <= steps; ++n) {
    const double wanted = n * course.step;
    while (k + 1 < line.size() && reached[k] < wanted) ++k;
    course.points.push_back(between(
        line[k - 1], line[k], (wanted - reached[k - 1]) / std::max(reached[k] - reached[k - 1], 1e-12)));
  }
  return course;
}

/// Cuts off each loop whose neck is narrow, as a river does, and eases bends that are tighter than `radius`.
Points without_kinks(Points line, double radius) {
  constexpr std::size_t kStepsInRadius = 4;
  bool kinked = true;
  for (int round = 0; kinked && round < 200; ++round) {
    const auto [points, step] = evenly_spaced(line, radius / kStepsInRadius);
    line.assign(1, points.front());
    kinked = false;
    for (std::size_t k = 1; k + 1 < points.size(); ++k) {
      const Point middle = between(points[k - 1], points[k + 1], 0.5);
      const bool tight = distance(points[k], middle) > step * step / (2 * radius);
      line.push_back(tight ? between(points[k], middle, 0.6) : points[k]);
      kinked |= tight;
      for (std::size_t far = points.size() - 2; far > k + 4 * kStepsInRadius; --far) {
        if (distance(points[k], points[far]) > 1.5 * radius) continue;
        k = far - 1;
        kinked = true;
      }
    }
    line.push_back(points.back());
  }
  return line;
}

}  // namespace

// Hermite curves whose tangents are scaled to each span, so that uneven spacing makes no loops.
Course course_through(const Points& points, const Grid& grid) {
  const auto heading = [&](std::size_t k) {
    const Point before = points[k == 0 ? 0 : k - 1];
    const Point after = points[std::min(k + 1, points.size() - 1)];
    const double span = std::max(distance(before, points[k]) + distance(points[k], after), 1e-12);
    return Point{(after.x - before.x) / span, (after.y - before.y) / span};
  };
  Points line{points.front()};
  for (std::size_t k = 0; k + 1 < points.size(); ++k) {
    const double span = distance(points[k], points[k + 1]);
    const Point out = heading(k);
    const Point in = heading(k + 1);
    for (int n = 1; n <= 32; ++n) {
      const double t = n / 32.0;
      const Point base = between(points[k], points[k + 1], t * t * (3 - 2 * t));
      const double bow = span * t * (1 - t);
      line.push_back(
          {base.x + bow * (out.x * (1 - t) - in.x * t), base.y + bow * (out.y * (1 - t) - in.y * t)});
    }
  }
  return evenly_spaced(line, grid.widest_cell());
}

Course sine_course(const Grid& grid, double bends, double swing, double wiggle, std::uint64_t seed) {
  const Point corner = far_corner(grid);
  const double phase = 360.0 * unit_float(hash(seed, 0));
  const double ripple_phase = 360.0 * unit_float(hash(seed, 1));
  bends *= 0.75 + 0.5 * unit_float(hash(seed, 2));
  Points line;
  for (int n = 0; n <= 1024; ++n) {
    const double t = n / 1024.0;
    // A weaker, quicker wave keeps the bends from being all alike.
    const double wave = math::sin_degrees(180 * bends * t + phase) +
                        0.25 * math::sin_degrees(180 * 2.3 * bends * t + ripple_phase);
    const auto loops = [&](float lane) {
      const Vec3 place{static_cast<float>(4.5 * bends * t), lane, 0};
      return wiggle * solid_fractal(place, 2, 0.35F, static_cast<std::uint32_t>(seed)) / std::max(bends, 1.0);
    };
    const double side = 0.5 + swing * wave / 1.25 + 0.36 * loops(0);
    const double along = t + 0.2 * loops(9) * std::min(12 * t * (1 - t), 1.0);
    line.push_back(corner.x >= corner.y ? Point{along * corner.x, side * corner.y}
                                        : Point{side * corner.x, along * corner.y});
  }
  if (wiggle == 0 || std::min(corner.x, corner.y) == 0) return evenly_spaced(line, grid.widest_cell());
  return course_through(without_kinks(line, 0.05 * std::min(corner.x, corner.y) / std::max(bends, 2.0)),
                        grid);
}

void check_on_map(const Points& points, const Grid& grid) {
  const Point corner = far_corner(grid);
  const double slack = grid.extent() / 4;
  for (const Point point : points) {
    if (std::min(point.x, point.y) >= -slack && point.x <= corner.x + slack && point.y <= corner.y + slack)
      continue;
    throw InputError(
        fmt::format("the point [{}, {}] is far off the map; points are metres east and south of its "
                    "north-west corner, up to [{:g}, {:g}]",
                    point.x, point.y, corner.x, corner.y));
  }
}

}  // namespace hogback
