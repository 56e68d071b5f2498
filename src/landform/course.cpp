#include "landform/course.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/hash.h"
#include "core/math.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

/// The form of a sine course. The values were chosen by eye.
struct SineCourse {
  /// The seed multiplies the number of bends by the first, plus up to the second.
  static constexpr double kFewestBends = 0.75;
  static constexpr double kBendsRange = 0.5;
  /// The second wave's size and frequency against the first's, and the greatest sum of the two.
  static constexpr double kRippleSize = 0.25;
  static constexpr double kRippleFrequency = 2.3;
  static constexpr double kPeak = 1 + kRippleSize;
  /// The noise that `wiggle` adds.
  static constexpr double kLoopsPerBend = 4.5;
  static constexpr int kLoopOctaves = 2;
  static constexpr float kLoopGain = 0.35F;
  /// How far it moves the line across and along the map, as shares of those sides, for a single bend.
  static constexpr double kLoopAcross = 0.36;
  static constexpr double kLoopAlong = 0.2;
  /// The move along the map fades out within about 1 over this of each end.
  static constexpr double kEndFade = 12;
  /// The radius of the tightest bend, as a share of the shorter side over the number of bends.
  static constexpr double kTightestRadius = 0.05;
  /// With fewer bends than this, that radius grows no further.
  static constexpr double kRadiusBends = 2.0;
  /// The straight pieces in which the line is drawn, before it is resampled.
  static constexpr int kPieces = 1024;
};

/// How tight bends and loops are taken out. The values were chosen by eye.
struct KinkRemoval {
  /// The limit on rounds, and the share of the way to its neighbours' midpoint that a tight point moves in
  /// each.
  static constexpr int kMostRounds = 200;
  static constexpr double kEasing = 0.6;
  /// A loop is cut off where its neck is narrower than this many radii.
  static constexpr double kNarrowestNeck = 1.5;
};

/// Bounds the cost of finding each cell's nearest step.
constexpr int kMostCourseSteps = 4000;

Point far_corner(const Grid& grid) {
  return {(grid.size.width - 1) * grid.cell_x, (grid.size.height - 1) * grid.cell_y};
}

Course evenly_spaced(const Points& line, double step) {
  std::vector<double> reached{0};
  for (std::size_t k = 1; k < line.size(); ++k)
    reached.push_back(reached.back() + distance(line[k - 1], line[k]));
  const auto steps = static_cast<int>(std::clamp<double>(reached.back() / step, 1, kMostCourseSteps));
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
  for (int round = 0; kinked && round < KinkRemoval::kMostRounds; ++round) {
    const auto [points, step] = evenly_spaced(line, radius / kStepsInRadius);
    line.assign(1, points.front());
    kinked = false;
    for (std::size_t k = 1; k + 1 < points.size(); ++k) {
      const Point middle = between(points[k - 1], points[k + 1], 0.5);
      const bool tight = distance(points[k], middle) > step * step / (2 * radius);
      line.push_back(tight ? between(points[k], middle, KinkRemoval::kEasing) : points[k]);
      kinked |= tight;
      for (std::size_t far = points.size() - 2; far > k + 4 * kStepsInRadius; --far) {
        if (distance(points[k], points[far]) > KinkRemoval::kNarrowestNeck * radius) continue;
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
  constexpr int kPiecesInSpan = 32;
  Points line{points.front()};
  for (std::size_t k = 0; k + 1 < points.size(); ++k) {
    const double span = distance(points[k], points[k + 1]);
    const Point out = heading(k);
    const Point in = heading(k + 1);
    for (int n = 1; n <= kPiecesInSpan; ++n) {
      const double t = n / double{kPiecesInSpan};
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
  bends *= SineCourse::kFewestBends + SineCourse::kBendsRange * unit_float(hash(seed, 2));
  Points line;
  for (int n = 0; n <= SineCourse::kPieces; ++n) {
    const double t = n / double{SineCourse::kPieces};
    // A weaker, quicker wave keeps the bends from being all alike.
    const double wave = math::sin_degrees(180 * bends * t + phase) +
                        SineCourse::kRippleSize *
                            math::sin_degrees(180 * SineCourse::kRippleFrequency * bends * t + ripple_phase);
    const auto loops = [&](float lane) {
      const Vec3 place{static_cast<float>(SineCourse::kLoopsPerBend * bends * t), lane, 0};
      return wiggle *
             solid_fractal(place, SineCourse::kLoopOctaves, SineCourse::kLoopGain,
                           static_cast<std::uint32_t>(seed)) /
             std::max(bends, 1.0);
    };
    const double side = 0.5 + swing * wave / SineCourse::kPeak + SineCourse::kLoopAcross * loops(0);
    const double along =
        t + SineCourse::kLoopAlong * loops(9) * std::min(SineCourse::kEndFade * t * (1 - t), 1.0);
    line.push_back(corner.x >= corner.y ? Point{along * corner.x, side * corner.y}
                                        : Point{side * corner.x, along * corner.y});
  }
  if (wiggle == 0 || std::min(corner.x, corner.y) == 0) return evenly_spaced(line, grid.widest_cell());
  return course_through(without_kinks(line, SineCourse::kTightestRadius * std::min(corner.x, corner.y) /
                                                std::max(bends, SineCourse::kRadiusBends)),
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
