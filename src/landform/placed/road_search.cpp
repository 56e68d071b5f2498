#include "landform/placed/road_search.h"

#include <fmt/format.h>

#include <numbers>
#include <queue>

#include "core/math.h"
#include "landform/placed/road_lattice.h"

namespace hogback {
namespace {

/// The search climbs at this share of the grade, and turns at this many radii. The rest is left for
/// smoothing.
constexpr double kPlannedGrade = 0.85;
constexpr double kPlannedRadius = 1.12;

struct RoadAttempt {
  double nodes;
  double margin;  // quarter turns by which a path to a node may cost more than the best, and still go on
  double depth;   // a share of the rule's. A path lags to one side of the ground, where the finished road
                  // balances.
};
/// The second is made only if the first finds no way.
constexpr std::array kRoadAttempts{RoadAttempt{14000, 3, 1}, RoadAttempt{120000, 1000, 1.6}};
/// The longest step, in nodes along an axis. It gives 32 headings.
constexpr int kRoadStride = 3;
/// A node keeps the best path for each quarter of the compass.
constexpr std::size_t kRoadSectors = 4;
/// A new step must not cross this many before it.
constexpr int kRoadLookBack = 8;

// Costs are in metres of level road.
constexpr double kDearDepth = 3;    // metres of cut or fill that cost twice the road's length
constexpr double kClimbCost = 0.3;  // for each metre at the full grade
constexpr double kQuarterTurnCost = 60;
constexpr double kTurnCostInNodes = 2;  // added to that, so that a coarse lattice does not zigzag
constexpr double kSearchGreed = 1.3;    // what a metre to go is taken to cost; few cost less

/// The end of a path.
struct RoadLabel {
  Point at;
  Point heading{};  // of unit length, or 0 at the start of the road
  double height = 0;
  double straight = 0;  // metres behind it that no arc has taken
  double length = 0;
  double cost = 0;
  double debt = 0;  // the likely cost of getting back to the ground
  int parent = -1;
};

struct RoadMove {
  int east;
  int south;
  std::size_t sector;
  double length;
};

std::vector<RoadMove> road_moves(double spacing) {
  std::vector<RoadMove> moves;
  for (int v = -kRoadStride; v <= kRoadStride; ++v) {
    for (int u = -kRoadStride; u <= kRoadStride; ++u) {
      const std::size_t sector = (u > 0 || (u == 0 && v > 0) ? 1 : 0) + (v > 0 || (v == 0 && u < 0) ? 2 : 0);
      if (std::gcd(u, v) == 1) moves.push_back({u, v, sector, spacing * std::sqrt(u * u + v * v)});
    }
  }
  return moves;
}

double road_earthwork_cost(double depth) {
  const double share = depth * (1 / kDearDepth);
  return share * (1 + share);
}

/// How much shorter an arc of radius 1 is than the corner that it rounds, given the tangent of half the turn.
double corner_saving(double tangent) {
  constexpr double kFit = 0.28;  // good to 0.005 radians
  const double angle = tangent <= 1 ? tangent / (1 + kFit * tangent * tangent)
                                    : std::numbers::pi / 2 - tangent / (tangent * tangent + kFit);
  return 2 * (tangent - angle);
}

bool road_steps_cross(Point a, Point b, Point c, Point d) {
  return cross_product(b - a, c - a) * cross_product(b - a, d - a) <= 0 &&
         cross_product(d - c, a - c) * cross_product(d - c, b - c) < 0;
}

class LegSearch {
 public:
  /// If the road `goes_on`, it must have room to run straight through the goal.
  LegSearch(const RoadSite& site, const RoadRules& rules, const RoadLattice& lattice, const Waypoint& goal,
            bool goes_on, const RoadAttempt& attempt)
      : site_(site),
        rules_(rules),
        lattice_(lattice),
        goal_(goal.at),
        goes_on_(goes_on),
        goal_height_(goal.value.value_or(site.read(site.ground, goal.at))),
        goal_offset_(goal_height_ - site.read(site.ground, goal.at)),
        grade_(kPlannedGrade * rules.grade),
        run_per_rise_(1 / grade_),
        radius_(kPlannedRadius * rules.radius),
        turn_cost_(kQuarterTurnCost + kTurnCostInNodes * lattice.spacing),
        margin_(static_cast<float>(attempt.margin * turn_cost_)),
        deepest_(attempt.depth * rules.depth),
        moves_(road_moves(lattice.spacing)),
        arrival_(lattice.nodes.cells() * kRoadSectors),
        best_(arrival_ + 1, std::numeric_limits<float>::infinity()),
        least_(lattice.nodes.cells(), std::numeric_limits<float>::infinity()),
        label_of_(arrival_ + 1, -1) {}

  /// The path from `start` to the goal, without `start`. It is empty if there is none.
  std::vector<RoadLabel> run(RoadLabel start) {
    start.parent = -1;
    start.length = start.cost = 0;
    labels_.push_back(start);
    expand(0);
    for (std::size_t count = 0; !queue_.empty(); ++count) {
      check_cancelled_at(count);
      const std::size_t state = queue_.top().second;
      queue_.pop();
      if (best_[state] == kClosed) continue;
      best_[state] = kClosed;
      if (state == arrival_) return path_to(label_of_[state]);
      expand(label_of_[state]);
    }
    return {};
  }

 private:
  static constexpr float kClosed = -1;

  [[nodiscard]] std::vector<RoadLabel> path_to(int last) const {
    std::vector<RoadLabel> path;
    for (; last > 0; last = labels_[last].parent) path.push_back(labels_[last]);
    std::reverse(path.begin(), path.end());
    return path;
  }

  void expand(int index) {
    const RoadLabel from = labels_[index];
    const auto x = static_cast<int>(std::lround(lattice_.frame.column(from.at)));
    const auto y = static_cast<int>(std::lround(lattice_.frame.row(from.at)));
    for (const RoadMove& move : moves_) {
      if (!lattice_.nodes.contains(x + move.east, y + move.south)) continue;
      const std::size_t node = lattice_.nodes.index(x + move.east, y + move.south);
      const std::size_t state = node * kRoadSectors + move.sector;
      const Point to = lattice_.frame.at(x + move.east, y + move.south);
      const double length = index > 0 ? move.length : distance(from.at, to);  // the start is no node
      // Most steps are ruled out by the least that they could cost.
      const double depth = std::max(std::abs(lattice_.ground[node] - from.height) - grade_ * length, 0.0);
      const double limit = std::min(best_[state], least_[node] + margin_);
      if (from.cost + length + debt_at(depth) >= limit || depth > deepest_ || !lattice_.nodes[node].open)
        continue;
      if (!try_step(from, index, to, length, state, limit)) continue;
      least_[node] = std::min(least_[node], best_[state]);
    }
    const double to_go = distance(from.at, goal_);
    if (index == 0 || to_go <= (kRoadStride + 1) * lattice_.spacing)
      try_step(from, index, goal_, to_go, arrival_, best_[arrival_]);
  }

  /// A road that has fallen behind the ground has not yet paid for the climb.
  [[nodiscard]] double debt_at(double depth) const {
    return depth * run_per_rise_ * (1 + road_earthwork_cost(depth / 2) / 2);
  }

  /// Returns whether the step is the best yet to its state, and costs under `limit`.
  bool try_step(const RoadLabel& from, int index, Point to, double length, std::size_t state, double limit) {
    if (length < kRoadTolerance) return false;
    const Point heading = (to - from.at) * (1 / length);
    const double cosine = from.heading == Point{} ? 1 : dot_product(from.heading, heading);
    const double sine = std::abs(cross_product(from.heading, heading));
    if (cosine < -0.999 || radius_ * sine > std::min(from.straight, length) * (1 + cosine)) return false;
    const double tangent = sine / (1 + cosine);
    RoadLabel next{.at = to,
                   .heading = heading,
                   .height = from.height,
                   .straight = length - radius_ * tangent,
                   .parent = index};
    next.cost = from.cost + length + turn_cost_ * (1 - cosine);
    if (next.cost >= limit) return false;
    const double run = std::max(length - radius_ * corner_saving(tangent), 0.0);
    next.length = from.length + run;
    const std::optional<bool> near_barrier = walk(from.at, length, run, limit, next);
    if (!near_barrier || (state == arrival_ && !can_arrive(next))) return false;
    const auto total = static_cast<float>(next.cost + next.debt);
    if (!(total < limit) || crosses_itself(from, to)) return false;
    if (*near_barrier &&
        !(site_.is_clear(from.at, to) && site_.is_clear(from.at - from.heading * (radius_ * tangent),
                                                        from.at + heading * (radius_ * tangent))))
      return false;
    best_[state] = total;
    if (label_of_[state] < 0) {
      label_of_[state] = static_cast<int>(labels_.size());
      labels_.push_back(next);
    }
    labels_[label_of_[state]] = next;
    const double to_go = std::max(distance(to, goal_), std::abs(goal_height_ - next.height) / grade_);
    queue_.emplace(static_cast<float>(total + kSearchGreed * to_go), static_cast<std::uint32_t>(state));
    return true;
  }

  /// Carries the height and the cost along a step, on which the road gains `run` metres. Gives whether it
  /// passes near a barrier, or nothing if it goes too deep or costs more than `limit`.
  std::optional<bool> walk(Point from, double length, double run, double limit, RoadLabel& next) const {
    const Field& ground = lattice_.ground;
    const Point start{lattice_.frame.column(from), lattice_.frame.row(from)};
    const Point span = (next.at - from) * (1 / lattice_.spacing);
    const int pieces =
        std::max(static_cast<int>(std::lround(std::max(std::abs(span.x), std::abs(span.y)))), 1);
    const double share = 1.0 / pieces;
    const double rise = grade_ * run * share;
    const double first = next.height;
    bool near_barrier = next.parent == 0;
    double depth = 0;
    for (int n = 1; n <= pieces; ++n) {
      const double u = std::clamp(start.x + span.x * (n * share), 0.0, ground.width() - 1.001);
      const double v = std::clamp(start.y + span.y * (n * share), 0.0, ground.height() - 1.001);
      const int x = static_cast<int>(u);
      const int y = static_cast<int>(v);
      const double north = ground(x, y) + (ground(x + 1, y) - ground(x, y)) * (u - x);
      const double south = ground(x, y + 1) + (ground(x + 1, y + 1) - ground(x, y + 1)) * (u - x);
      double level = north + (south - north) * (v - y);
      const Point at = lattice_.frame.at(u, v);
      if (std::isnan(level) || (n == pieces && next.at == goal_)) level = site_.read(site_.ground, at);
      next.height = std::clamp(level + approach(at), next.height - rise, next.height + rise);
      depth = std::abs(next.height - level);
      if (!(depth <= deepest_)) return std::nullopt;
      const RoadNode& node = lattice_.nodes(u - x < 0.5 ? x : x + 1, v - y < 0.5 ? y : y + 1);
      near_barrier |= node.near_barrier;
      next.cost += length * share * (node.toll + node.stiffness * road_earthwork_cost(depth));
      if (next.cost >= limit) return std::nullopt;
    }
    const double steepness = (next.height - first) / (grade_ * length);
    next.cost += kClimbCost * length * steepness * steepness;
    next.debt = debt_at(depth);
    return near_barrier;
  }

  /// The height above the ground from which the road can meet a height that is given at the goal.
  [[nodiscard]] double approach(Point at) const {
    if (goal_offset_ == 0) return 0;
    return std::copysign(std::max(std::abs(goal_offset_) - grade_ * distance(at, goal_), 0.0), goal_offset_);
  }

  /// The spare grade must be able to make up what the road is off by.
  bool can_arrive(RoadLabel& last) const {
    const double miss = std::abs(last.height - goal_height_);
    const double spare = (rules_.grade - grade_) / 2;
    last.debt = miss / spare * road_earthwork_cost(miss / 2);
    const Point onward = goal_ + last.heading * (2 * radius_);
    return miss <= spare * last.length && site_.is_clear(labels_[last.parent].at, goal_) &&
           (!goes_on_ || site_.is_clear(goal_, onward));
  }

  [[nodiscard]] bool crosses_itself(const RoadLabel& from, Point to) const {
    int newer = from.parent;
    for (int n = 0; n < kRoadLookBack && newer > 0; ++n) {
      const int older = labels_[newer].parent;
      if (road_steps_cross(from.at, to, labels_[newer].at, labels_[older].at)) return true;
      newer = older;
    }
    return false;
  }

  using Entry = std::pair<float, std::uint32_t>;

  const RoadSite& site_;
  const RoadRules& rules_;
  const RoadLattice& lattice_;
  Point goal_;
  bool goes_on_;
  double goal_height_;
  double goal_offset_;  // of that, above the ground
  double grade_;
  double run_per_rise_;
  double radius_;
  double turn_cost_;
  float margin_;
  double deepest_;
  std::vector<RoadMove> moves_;
  std::size_t arrival_;       // the state after those of the nodes
  std::vector<float> best_;   // cost and debt, for each state
  std::vector<float> least_;  // likewise, for each node
  std::vector<int> label_of_;
  std::vector<RoadLabel> labels_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

std::string no_way_text(const Waypoints& points, std::size_t leg) {
  return fmt::format("there is no way for the road from point {} at [{:g}, {:g}] to point {} at [{:g}, {:g}]",
                     leg + 1, points[leg].at.x, points[leg].at.y, leg + 2, points[leg + 1].at.x,
                     points[leg + 1].at.y);
}

RoadCourse find_road_course(const RoadSite& site, const RoadRules& rules, const Waypoints& points) {
  const auto height_of = [&](const Waypoint& point) {
    return point.value.value_or(site.read(site.ground, point.at));
  };
  RoadCourse course{{points.front().at}, {0}, kPlannedRadius * rules.radius, 0};
  RoadLabel start{.at = points.front().at};
  for (std::size_t leg = 0; leg + 1 < points.size(); ++leg) {
    const Waypoint& goal = points[leg + 1];
    const bool goes_on = leg + 2 < points.size();
    start.height = height_of(points[leg]);
    std::vector<RoadLabel> path;
    for (const RoadAttempt& attempt : kRoadAttempts) {
      const RoadLattice lattice(site, rules, points[leg].at, goal.at, leg > 0 ? course.corners : Points{},
                                attempt.nodes);
      path = LegSearch(site, rules, lattice, goal, goes_on, attempt).run(start);
      if (path.empty()) continue;
      course.spacing = std::max(course.spacing, lattice.spacing);
      break;
    }
    if (path.empty()) {
      const double climb = std::abs(height_of(goal) - start.height);
      throw InputError(
          fmt::format("{}, which differ in height by {:.0f} m: none within {:.0f} m of the straight line "
                      "keeps to {:.3g}° and "
                      "out of water and voids; raise `reach`, `max_slope` or `max_depth`, lower "
                      "`min_radius`, or move a point",
                      no_way_text(points, leg), climb, rules.reach, math::atan_degrees(rules.grade)));
    }
    for (const RoadLabel& label : path) course.corners.push_back(label.at);
    course.knots.push_back(course.corners.size() - 1);
    if (!goes_on) break;
    // An arc would miss the point, so the road runs on for as long as a quarter turn needs.
    start = path.back();
    start.straight = std::min(course.radius, distance(goal.at, points[leg + 2].at) / 2);
    start.at = goal.at + start.heading * start.straight;
    course.corners.push_back(start.at);
  }
  return course;
}

}  // namespace hogback
