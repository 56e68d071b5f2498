#include "landform/placed/road_line.h"

#include "core/math.h"
#include "landform/placed/road_profile.h"

namespace hogback {
namespace {

/// The line is eased as a chain of points, this many to a turning radius unless that makes too many.
constexpr double kEasedPerRadius = 2.5;
constexpr double kMostEased = 20000;
constexpr double kStationStep = 2;
constexpr double kMostStations = 200000;
constexpr int kEasingRounds = 10;
/// While it is eased, the road keeps to this share of the grade, and this many radii.
constexpr double kEasedGrade = 0.92;
constexpr double kEasedRadius = 1.05;
/// Metres over which the road's height ignores bumps, so that the line goes round them.
constexpr double kEasedBumps = 40;

// Each of these costs as much as the length of the road that has it.
constexpr double kEasyDepth = 1;         // metres of cut or fill
constexpr double kEasyRadius = 55;       // metres
constexpr double kEasyOverGrade = 0.05;  // a share of the grade
constexpr double kEasyCrowding = 1;      // metres too near to another stretch
constexpr double kEasyStretch = 0.3;     // a share of a link's first length
// And these cost so many times that length.
constexpr double kOnStreamCost = 2;
constexpr double kOnHeldCost = 40;
constexpr double kForbiddenCost = 1e4;

double road_squared(double value) { return value * value; }

/// The corners as arcs, in steps of a few degrees.
Curve round_road_corners(const RoadCourse& course) {
  constexpr double kArcDegrees = 2;
  const Points& corners = course.corners;
  Curve curve{{corners.front()}, {0}};
  for (std::size_t n = 1; n < corners.size(); ++n) {
    if (n == course.knots[curve.knots.size()]) {
      curve.knots.push_back(curve.points.size());
      curve.points.push_back(corners[n]);
      continue;
    }
    const Point in = (corners[n] - corners[n - 1]) * (1 / distance(corners[n], corners[n - 1]));
    const Point out = (corners[n + 1] - corners[n]) * (1 / distance(corners[n], corners[n + 1]));
    const double tangent = cross_product(in, out) / (1 + dot_product(in, out));
    const Point inward = Point{-in.y, in.x} * std::copysign(course.radius, tangent);
    const Point start = corners[n] - in * (course.radius * std::abs(tangent));
    const double turn = 2 * math::atan_degrees(std::abs(tangent));
    const int steps = static_cast<int>(turn / kArcDegrees) + 1;
    for (int k = 0; k <= steps; ++k) {
      const double angle = turn * k / steps;
      curve.points.push_back(start + in * (course.radius * math::sin_degrees(angle)) +
                             inward * (1 - math::cos_degrees(angle)));
    }
  }
  return curve;
}

/// The same line in even steps from each knot to the next.
Curve in_even_steps(const Curve& curve, double step) {
  Curve even{{curve.points.front()}, {0}};
  for (std::size_t leg = 0; leg + 1 < curve.knots.size(); ++leg) {
    const auto line =
        std::span(curve.points).subspan(curve.knots[leg], curve.knots[leg + 1] - curve.knots[leg] + 1);
    const double length = line_length(line);
    const auto steps = static_cast<int>(std::ceil(length / step));
    std::size_t n = 0;
    double passed = 0;
    for (int k = 1; k < steps; ++k) {
      const double wanted = length * k / steps;
      for (; passed + distance(line[n], line[n + 1]) < wanted; ++n) passed += distance(line[n], line[n + 1]);
      even.points.push_back(
          between(line[n], line[n + 1], (wanted - passed) / distance(line[n], line[n + 1])));
    }
    even.knots.push_back(even.points.size());
    even.points.push_back(line.back());
  }
  return even;
}

/// A cubic B-spline, which bends no more sharply than its chain does.
Curve spline_of_chain(const Curve& chain, int pieces) {
  const Points& p = chain.points;
  Curve curve;
  for (std::size_t n = 0; n + 1 < p.size(); ++n) {
    const Point before = n > 0 ? p[n - 1] : p[n] * 2 - p[n + 1];
    const Point after = n + 2 < p.size() ? p[n + 2] : p[n + 1] * 2 - p[n];
    for (int k = 0; k < pieces; ++k) {
      const double t = static_cast<double>(k) / pieces;
      const double s = 1 - t;
      curve.points.push_back(between(p[n], p[n + 1], t) + (before + p[n + 1] - p[n] * 2) * (s * s * s / 6) +
                             (after + p[n] - p[n + 1] * 2) * (t * t * t / 6));
    }
  }
  curve.points.push_back(p.back());
  for (const std::size_t knot : chain.knots) curve.knots.push_back(knot * pieces);
  return curve;
}

/// Takes turns at fitting heights to the line, and pushing stretches of the line sideways to fit the heights.
class RoadEaser {
 public:
  RoadEaser(const RoadSite& site, const RoadRules& rules, const Waypoints& points, Curve chain, double step)
      : site_(site),
        rules_(rules),
        points_(points),
        chain_(std::move(chain)),
        line_(chain_.points),
        step_(step),
        costs_(line_.size()) {}

  Curve ease(double widest) && {
    std::size_t longest = 4;
    while (static_cast<double>(longest) * step_ < widest) longest *= 2;
    for (int round = 0; round < kEasingRounds; ++round) {
      fit_heights();
      for (std::size_t half = longest; half >= 4; half /= 2) {
        check_cancelled();
        for (std::size_t leg = 0; leg + 1 < chain_.knots.size(); ++leg) sweep(leg, half, round);
      }
    }
    return std::move(chain_);
  }

 private:
  void fit_heights() {
    Profile profile(line_.size());
    heights_.resize(line_.size());
    for (std::size_t n = 0; n < line_.size(); ++n) {
      const float ground = site_.read(site_.ground, line_[n]);
      heights_[n] = is_void(ground) ? heights_[std::max<std::size_t>(n, 1) - 1] : ground;
    }
    smooth_heights(heights_, static_cast<int>(kEasedBumps / step_));
    for (std::size_t n = 0; n < line_.size(); ++n) {
      profile[n] = {.ground = heights_[n],
                    .rise = n > 0 ? kEasedGrade * rules_.grade * distance(line_[n - 1], line_[n]) : 0,
                    .weight = 1 + kOnHeldCost * site_.held[site_.sample_at(line_[n])]};
    }
    for (std::size_t k = 0; k < points_.size(); ++k) {
      ProfilePoint& knot = profile[chain_.knots[k]];
      knot.ground = points_[k].value.value_or(knot.ground);
      if (points_[k].value || k == 0 || k + 1 == points_.size()) knot.weight = kPinnedWeight;
    }
    heights_ = balanced_heights(profile);
    const auto hairpin = static_cast<std::size_t>(std::numbers::pi * rules_.radius / step_) + 1;
    others_ = nearest_other_stretch(line_, 2 * rules_.radius + 2 * rules_.half_width, hairpin);
    for (std::size_t n = 0; n < line_.size(); ++n) costs_[n] = cost_at(n);
  }

  /// The cost of point n and of the link before it.
  [[nodiscard]] double cost_at(std::size_t n) const {
    if (n == 0) return 0;
    const Point at = line_[n];
    const double length = distance(line_[n - 1], at);
    const double grade = std::abs(heights_[n] - heights_[n - 1]) / (length * rules_.grade);
    double cost = 1 + road_squared(std::max(grade - kEasedGrade, 0.0) / kEasyOverGrade);
    if (n + 1 < line_.size()) {
      const double bend = curvature_through(line_[n - 1], at, line_[n + 1]);
      const double excess = bend * kEasedRadius * rules_.radius - 1;
      cost += road_squared(bend * kEasyRadius) +
              (excess > 0 ? kForbiddenCost * kForbiddenCost * (1 + excess) : 0);
    }
    if (const std::size_t other = others_[n]; other != n) {
      const double room = 2 * rules_.half_width + std::abs(heights_[n] - heights_[other]) / rules_.bank_slope;
      cost += road_squared(std::max(room - distance(at, line_[other]), 0.0) / kEasyCrowding);
    }
    const std::size_t sample = site_.sample_at(at);
    if (site_.land[sample] != RoadLand::open || !on_map(site_.map, at))
      cost += site_.is_dry_land(sample) ? kForbiddenCost : 10 * kForbiddenCost;
    const double depth = (site_.read(site_.ground, at) - heights_[n]) / kEasyDepth;
    if (!std::isnan(depth)) cost += depth * depth * (1 + kOnHeldCost * site_.held[sample]);
    cost += kOnStreamCost * value_at(site_.stream, site_.frame, at);
    return length + step_ * (cost - 1 + road_squared((length / step_ - 1) / kEasyStretch) / 4);
  }

  /// Tries stretches of twice `half` links, each overlapping the last by half. Rounds start at different
  /// places.
  void sweep(std::size_t leg, std::size_t half, int round) {
    const std::size_t first = chain_.knots[leg];
    const std::size_t last = chain_.knots[leg + 1];
    for (std::size_t middle = first + half * (round * 3 % 4) / 4; middle < last; middle += half) {
      const std::size_t from = std::max(middle, first + half) - half;
      const std::size_t to = std::min(middle + half, last);
      if (to >= from + 3) push(from, to, round);
    }
  }

  /// Moves the points between two others by a smooth bump, as far as a parabola through three trials
  /// suggests.
  void push(std::size_t from, std::size_t to, int round) {
    constexpr double kTrialShare = 0.04;  // of the stretch's length, in the first round
    const std::size_t middle = (from + to) / 2;
    const Point ahead = line_[middle + 1] - line_[middle - 1];
    const auto links = static_cast<double>(to - from);
    const Point aside = Point{-ahead.y, ahead.x} * (kTrialShare * links / 2 / (1 + round));
    kept_.assign(line_.begin() + from, line_.begin() + to + 1);
    const auto move = [&](double amount) {
      for (std::size_t n = from + 1; n < to; ++n) {
        const double u = 2 * static_cast<double>(n - from) / links - 1;
        line_[n] = kept_[n - from] + aside * (amount * (1 - u * u) * (1 - u * u) * (1 - u * u));
      }
    };
    const double before = std::accumulate(costs_.begin() + from, costs_.begin() + to + 1, 0.0);
    double least = before;
    double best = 0;
    const auto trial = [&](double amount) {
      move(amount);
      tried_.clear();
      for (std::size_t n = from; n <= to; ++n) tried_.push_back(cost_at(n));
      const double cost = std::accumulate(tried_.begin(), tried_.end(), 0.0);
      if (cost < least) {
        std::tie(least, best) = std::pair(cost, amount);
        std::copy(tried_.begin(), tried_.end(), costs_.begin() + from);
      }
      return cost;
    };
    const double left = trial(-1);
    const double right = trial(1);
    const double bowl = left + right - 2 * before;
    if (bowl > 0) trial(std::clamp((left - right) / (2 * bowl), -3.0, 3.0));
    move(best);
  }

  const RoadSite& site_;
  const RoadRules& rules_;
  const Waypoints& points_;
  Curve chain_;
  Points& line_;
  double step_;
  std::vector<double> heights_;
  std::vector<std::size_t> others_;
  std::vector<double> costs_;
  Points kept_;
  std::vector<double> tried_;
};

}  // namespace

double curvature_through(Point a, Point b, Point c) {
  const double sides = dot_product(b - a, b - a) * dot_product(c - b, c - b) * dot_product(c - a, c - a);
  return sides > 0 ? 2 * std::abs(cross_product(b - a, c - b)) / std::sqrt(sides) : 0;
}

std::vector<std::size_t> nearest_other_stretch(const Points& line, double reach, std::size_t gap) {
  using Entry = std::tuple<double, double, std::size_t>;  // a band of the map, how far east, and the place
  std::vector<Entry> sorted;
  sorted.reserve(line.size());
  for (std::size_t n = 0; n < line.size(); ++n)
    sorted.emplace_back(std::floor(line[n].y / reach), line[n].x, n);
  std::sort(sorted.begin(), sorted.end());
  std::vector<std::size_t> nearest(line.size());
  for_cells(line.size(), [&](std::size_t n) {
    double least = reach;
    nearest[n] = n;
    for (const double step : {-1, 0, 1}) {
      const double band = std::floor(line[n].y / reach) + step;
      const Entry last{band, line[n].x + reach, 0};
      for (auto entry = std::lower_bound(sorted.begin(), sorted.end(), Entry{band, line[n].x - reach, 0});
           entry != sorted.end() && *entry < last; ++entry) {
        const std::size_t other = std::get<2>(*entry);
        if (std::max(n, other) - std::min(n, other) <= gap) continue;
        const double apart = distance(line[n], line[other]);
        if (apart < least) std::tie(least, nearest[n]) = std::pair(apart, other);
      }
    }
  });
  return nearest;
}

Curve ease_road_line(const RoadSite& site, const RoadRules& rules, const RoadCourse& course,
                     const Waypoints& points) {
  const Curve rounded = round_road_corners(course);
  const double length = line_length(rounded.points);
  const double step = std::max(rules.radius / kEasedPerRadius, length / kMostEased);
  const Curve chain =
      RoadEaser(site, rules, points, in_even_steps(rounded, step), step).ease(3 * course.spacing);
  const double pieces =
      std::min(step / kStationStep, kMostStations / static_cast<double>(chain.points.size()));
  return spline_of_chain(chain, std::max(static_cast<int>(std::ceil(pieces)), 2));
}

}  // namespace hogback
