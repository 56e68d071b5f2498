#include "landform/placed/river_line.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/hash.h"
#include "core/math.h"
#include "core/parallel.h"
#include "filter/solid_noise.h"

namespace hogback {
namespace {

/// Chosen by eye, beside the rivers of the surveys bigtujunga and olympic.
struct RiverLineTuning {
  /// With full `wander`, the line strays by up to this share of the distance between two points.
  static constexpr double kCorridor = 0.33;
  /// The search has this many places to each side, and rows as far apart, and moves sideways by up to this
  /// many places from one row to the next.
  static constexpr int kPlaces = 16;
  static constexpr int kSideSteps = 2;
  /// A metre of length costs as much as a metre on ground that is higher by this share of the corridor.
  static constexpr double kLengthCost = 0.05;
  /// Bends are about this many widths long (Leopold and Wolman 1960), and at least this many steps.
  static constexpr double kBendWidths = 13;
  static constexpr double kBendSteps = 11;
  /// With full `wander`, they swing by this share of their length. So do longer bends, of this many times
  /// that.
  static constexpr double kSwing = 0.36;
  static constexpr double kLongBends = 3.7;
  /// A bend gives way to a valley's side that is steeper than this.
  static constexpr float kConfiningSlope = 0.3F;
  /// A loop is cut off where its neck is narrower than this share of a bend, and it is this many necks long.
  static constexpr double kNeck = 0.2;
  static constexpr double kLoopNecks = 2.5;
};

/// The offset to the right, at each of `rows` + 1 even places along a span, of the cheapest way over low
/// ground.
std::vector<double> low_way(const Points& line, std::size_t first, std::size_t last, double corridor,
                            const std::function<float(Point)>& ground) {
  using Tuning = RiverLineTuning;
  constexpr int kAcross = 2 * Tuning::kPlaces + 1;
  const double spacing = corridor / Tuning::kPlaces;
  const double length = line_length({&line[first], last - first + 1});
  const auto rows = static_cast<std::size_t>(std::clamp(length / spacing / 1.3, 2.0, 400.0));
  std::vector<std::array<int, kAcross>> came_from(rows + 1);
  std::array<double, kAcross> cost{};
  cost.fill(1e300);
  cost[Tuning::kPlaces] = 0;
  for (std::size_t row = 1; row <= rows; ++row) {
    const std::size_t n = first + (last - first) * row / rows;
    const Point right = normal_at(line, n);
    std::array<float, kAcross> heights{};
    for (int k = 0; k < kAcross; ++k)
      heights[k] = ground(line[n] + right * ((k - Tuning::kPlaces) * spacing));
    const float lowest = *std::min_element(heights.begin(), heights.end());
    std::array<double, kAcross> next{};
    for (int k = 0; k < kAcross; ++k) {
      next[k] = 1e301;
      for (int from = std::max(k - Tuning::kSideSteps, 0);
           from <= std::min(k + Tuning::kSideSteps, kAcross - 1); ++from) {
        const double run = distance({0, 0}, {length / static_cast<double>(rows), (k - from) * spacing});
        const double total = cost[from] + run * (heights[k] - lowest + Tuning::kLengthCost * corridor);
        if (total < next[k]) std::tie(next[k], came_from[row][k]) = std::pair(total, from);
      }
    }
    cost = next;
  }
  std::vector<double> offsets(rows + 1, 0.0);
  int place = Tuning::kPlaces;
  for (std::size_t row = rows; row > 0; --row) {
    offsets[row] = (place - Tuning::kPlaces) * spacing;
    place = came_from[row][place];
  }
  smooth_line(offsets, 2);
  return offsets;
}

/// Moves the points between the knots by `offsets`, which fade out within `easing` metres of a knot.
void displace(Curve& curve, const Points& offsets, double easing) {
  const Points old = curve.points;
  for (std::size_t k = 1; k < curve.knots.size(); ++k) {
    for (std::size_t n = curve.knots[k - 1]; n < curve.knots[k]; ++n) {
      const double free =
          std::min(distance(old[n], old[curve.knots[k - 1]]), distance(old[n], old[curve.knots[k]]));
      curve.points[n] = old[n] + offsets[n] * math::smoothstep(0, 1, static_cast<float>(free / easing));
    }
  }
}

/// The same line in even steps between its knots.
Curve evenly(const Curve& curve, double step) {
  Curve even{{curve.points.front()}, {0}};
  for (std::size_t k = 1; k < curve.knots.size(); ++k) {
    std::size_t n = curve.knots[k - 1];
    const double length = line_length({&curve.points[n], curve.knots[k] - n + 1});
    const auto steps = static_cast<int>(std::ceil(length / step));
    double reached = 0;
    for (int count = 1; count < steps; ++count) {
      const double wanted = length * count / steps;
      for (; n + 1 < curve.knots[k] && reached + distance(curve.points[n], curve.points[n + 1]) < wanted; ++n)
        reached += distance(curve.points[n], curve.points[n + 1]);
      even.points.push_back(
          between(curve.points[n], curve.points[n + 1],
                  (wanted - reached) / std::max(distance(curve.points[n], curve.points[n + 1]), 1e-12)));
    }
    if (steps > 0) even.points.push_back(curve.points[curve.knots[k]]);
    even.knots.push_back(even.points.size() - 1);
  }
  return even;
}

void follow_low_ground(Curve& curve, const std::function<float(Point)>& ground, double wander, double step) {
  Points offsets(curve.points.size());
  for (std::size_t k = 1; k < curve.knots.size(); ++k) {
    check_cancelled();
    const std::size_t first = curve.knots[k - 1];
    const std::size_t last = curve.knots[k];
    if (last < first + 4) continue;
    const double corridor =
        RiverLineTuning::kCorridor * wander * distance(curve.points[first], curve.points[last]);
    const std::vector<double> way = low_way(curve.points, first, last, corridor, ground);
    for (std::size_t n = first; n < last; ++n) {
      const auto along =
          static_cast<float>((n - first) * (way.size() - 1)) / static_cast<float>(last - first);
      offsets[n] = normal_at(curve.points, n) * value_along(way, along, [](double offset) { return offset; });
    }
  }
  smooth_line(offsets, 4);
  displace(curve, offsets, 2 * step);
}

void add_bends(Curve& curve, const std::function<float(Point)>& ground, double length, double swing,
               std::uint32_t seed) {
  Points offsets(curve.points.size());
  std::vector<float> freedom(curve.points.size(), 1.0F);
  // Bends laid on a line with sharper turns than their own would fold over.
  Points axis = curve.points;
  const double steps = length * static_cast<double>(axis.size()) / std::max(line_length(axis), 1e-9);
  smooth_line(axis, static_cast<int>(std::min(steps * steps / 5, 400.0)));
  double run = 0;
  for (std::size_t n = 1; n < curve.points.size(); ++n) {
    const Point at = curve.points[n];
    // Each span counts its own bends, so that a moved point leaves those of the others alone.
    if (std::binary_search(curve.knots.begin(), curve.knots.end(), n - 1)) {
      const Point knot = curve.points[n - 1];
      run =
          1000 * unit_float(hash(std::bit_cast<std::uint64_t>(knot.x), std::bit_cast<std::uint64_t>(knot.y)));
    }
    run += distance(axis[n - 1], axis[n]) / length;
    const auto noise = [&](double rate, float lane) {
      return solid_noise({static_cast<float>(run * rate), lane, 0}, seed).value;
    };
    const double turns = run + 0.45 * noise(1.1, 0) + 1.1 * noise(0.31, 3);
    const double size = swing * length * std::max(0.6 + 0.55 * noise(1.3, 6) + 0.4 * noise(0.29, 9), 0.1);
    const Point right = normal_at(axis, n);
    // The second harmonic along the line fattens the bends into loops.
    offsets[n] = right * (size * math::sin_degrees(360 * turns)) +
                 Point{-right.y, right.x} * (0.2 * size * math::sin_degrees(720 * turns));
    const float sides = std::min(ground(at + right * size), ground(at - right * size)) - ground(at);
    freedom[n] =
        1 / (1 + std::max(sides, 0.0F) / (RiverLineTuning::kConfiningSlope * static_cast<float>(size) / 2));
  }
  smooth_line(freedom, 30);
  for (std::size_t n = 0; n < offsets.size(); ++n) offsets[n] = offsets[n] * freedom[n];
  displace(curve, offsets, length / 2);
}

/// Cuts through each neck that is narrower than `neck`, as a flood would, unless a knot lies in its loop.
void cut_off_loops(Curve& curve, double neck, double step) {
  const auto least = static_cast<std::size_t>(RiverLineTuning::kLoopNecks * neck / step) + 2;
  Curve cut{{}, {0}};
  for (std::size_t k = 1; k < curve.knots.size(); ++k) {
    const std::size_t last = curve.knots[k];
    for (std::size_t n = curve.knots[k - 1]; n < last; ++n) {
      cut.points.push_back(curve.points[n]);
      for (std::size_t m = std::min(last, n + 12 * least); m >= n + least; --m) {
        if (distance(curve.points[n], curve.points[m]) >= neck) continue;
        n = m - 1;
        break;
      }
    }
    cut.knots.push_back(cut.points.size());
  }
  cut.points.push_back(curve.points.back());
  curve = evenly(cut, step);
  Points round = curve.points;
  smooth_line(round, 3);
  for (std::size_t n = 0; n < round.size(); ++n) round[n] = round[n] - curve.points[n];
  displace(curve, round, 3 * step);
}

/// Rounds the corner at each inner knot over about `sigma` steps, and draws the line back through the knot.
void round_knots(Curve& curve, double sigma) {
  const Points sharp = curve.points;
  Points round = sharp;
  smooth_line(round, static_cast<int>(2 * sigma * sigma));
  for (std::size_t k = 1; k + 1 < curve.knots.size(); ++k) {
    const std::size_t knot = curve.knots[k];
    for (std::size_t n = curve.knots[k - 1] + 1; n < curve.knots[k + 1]; ++n) {
      const auto span = static_cast<double>(n < knot ? knot - curve.knots[k - 1] : curve.knots[k + 1] - knot);
      const auto within = [&](double steps) {
        return 1 - math::smoothstep(
                       0, 1,
                       static_cast<float>(std::abs(static_cast<double>(n) - static_cast<double>(knot)) /
                                          std::min(steps, span)));
      };
      curve.points[n] = curve.points[n] + (round[n] - sharp[n]) * within(4 * sigma) +
                        (sharp[knot] - round[knot]) * within(8 * sigma);
    }
    curve.points[knot] = sharp[knot];
  }
}

/// A place where the line crosses itself.
std::optional<Point> crossing_of(const Points& line) {
  const auto side = [](Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0;
  };
  double longest = 1e-9;
  for (std::size_t n = 1; n < line.size(); ++n) longest = std::max(longest, distance(line[n - 1], line[n]));
  for (std::size_t n = 1; n < line.size(); ++n) {
    for (std::size_t m = n + 2; m < line.size(); ++m) {
      const auto clear = static_cast<std::size_t>(distance(line[n], line[m]) / longest);
      if (clear > 2) {
        m += clear - 3;
      } else if (side(line[n - 1], line[n], line[m - 1]) != side(line[n - 1], line[n], line[m]) &&
                 side(line[m - 1], line[m], line[n - 1]) != side(line[m - 1], line[m], line[n]) &&
                 distance(line[n - 1], line[m]) < 2 * longest) {
        return line[n];
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Point normal_at(const Points& line, std::size_t n) {
  const Point run = line[std::min(n + 2, line.size() - 1)] - line[n - std::min<std::size_t>(n, 2)];
  return Point{-run.y, run.x} * (1 / std::max(distance({0, 0}, run), 1e-12));
}

Curve river_line(const Points& points, const std::function<float(Point)>& ground, double step, double width,
                 double wander, std::uint64_t seed) {
  using Tuning = RiverLineTuning;
  Curve plain = evenly(curve_through(points, step), step);
  if (const std::optional<Point> at = crossing_of(plain.points))
    throw InputError(
        fmt::format("a river cannot cross itself, as its line does at [{:.0f}, {:.0f}]", at->x, at->y));
  const double bend = std::max(Tuning::kBendWidths * width, Tuning::kBendSteps * step);
  // It wanders less, if it would otherwise cross itself.
  for (int attempt = 0; attempt < 3 && wander > 0; ++attempt) {
    Curve curve = plain;
    add_bends(curve, ground, Tuning::kLongBends * bend, 0.3 * Tuning::kSwing * wander,
              static_cast<std::uint32_t>(seed >> 32U));
    follow_low_ground(curve, ground, wander, step);
    curve = evenly(curve, step);
    add_bends(curve, ground, bend, Tuning::kSwing * wander, static_cast<std::uint32_t>(seed));
    curve = evenly(curve, step);
    cut_off_loops(curve, Tuning::kNeck * bend, step);
    round_knots(curve, Tuning::kNeck * bend / step);
    if (!crossing_of(curve.points)) return evenly(curve, step);
    wander /= 2;
  }
  return plain;
}

}  // namespace hogback
