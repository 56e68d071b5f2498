#include "landform/river_tree.h"

#include "core/hash.h"
#include "core/math.h"
#include "filter/solid_noise.h"
#include "landform/settle.h"

namespace hogback {
namespace {

/// How walkers move and rivers grow. Radius means the present radius of capture. The values were chosen by
/// eye; docs/measurements.md compares the resulting sinuosity with that of real rivers.
struct TreeGrowth {
  /// The ratio of each stage's radius to the last.
  static constexpr float kRadiusRatio = 0.7F;
  /// A stage ends when no more than this share of the squares on land yields a walker.
  static constexpr double kExhausted = 0.05;
  /// The steps after which a walker is given up.
  static constexpr int kLongestWalk = 20000;
  /// The two parts of a walker's shortest jump.
  static constexpr float kLeastJumpRadii = 0.2F;
  static constexpr float kLeastJumpCells = 0.5F;
  /// How far around new growth the distances to water are brought up to date.
  static constexpr float kUpdateRadii = 2.5F;
  static constexpr float kLeastUpdateCells = 6.0F;
  /// From this radius in cells upward, that is done only around the tip of each growth.
  static constexpr float kCoarseRadius = 6;
  /// A new stream is taken to drain a square this many radii wide.
  static constexpr float kStreamRadii = 5;
  /// The weight of a river's own heading, against 1 for the direction of the walker.
  static constexpr float kMomentum = 0.25F;
  /// The noise that bends the growth: its strength, its features for each cell, and its octaves.
  static constexpr float kTurnScale = 1.6F;
  static constexpr float kTurnFrequency = 0.11F;
  static constexpr int kTurnOctaves = 2;
  static constexpr float kTurnGain = 0.6F;
  /// The tangent of the sharpest turn.
  static constexpr float kSharpestTurn = 1.5F;
};

struct Walker {
  float x;
  float y;
};

class TreeGrower {
 public:
  TreeGrower(const Grid& grid, const Raster<Water>& waters, const Field& levels, const Field& steepness,
             const TreeRules& rules)
      : grid_(grid), waters_(waters), steepness_(steepness), rules_(rules) {
    for (std::size_t n = 0; n < headings_.size(); ++n) {
      const double angle = 360.0 * static_cast<double>(n) / static_cast<double>(headings_.size());
      headings_[n] = {static_cast<float>(math::cos_degrees(angle)),
                      static_cast<float>(math::sin_degrees(angle))};
    }
    const auto dry = [&](std::size_t i) { return is_void(levels[i]); };
    const Marks roots =
        mark_cells(grid.size, [&](std::size_t i) { return !dry(i) && touches(grid.size, i, dry); });
    Raster<std::uint32_t> node_of(grid.size, 0);
    for (const std::size_t cell : marked_cells(roots)) {
      const auto [x, y] = place_of(grid.size, cell);
      node_of[cell] = static_cast<std::uint32_t>(tree_.nodes.size());
      tree_.nodes.push_back(
          {static_cast<float>(x), static_cast<float>(y), -1, levels[cell], waters[cell] >= Water::lake});
    }
    tree_.roots = tree_.nodes.size();
    Proximity water = proximity(roots);
    tree_.nearest =
        map_cells<std::uint32_t>(grid.size, [&](std::size_t i) { return node_of[water.nearest[i]]; });
    distance_ = std::move(water.distance);
    most_nodes_ = rules.fill * sum_cells(grid.size.cells(), dry) + static_cast<double>(tree_.roots);
  }

  void grow_at(float radius, const Progress& progress) {
    radius_ = radius;
    reach_ = std::max(TreeGrowth::kUpdateRadii * radius, TreeGrowth::kLeastUpdateCells);
    const double length = TreeGrowth::kStreamRadii * radius * grid_.widest_cell();
    rise_ = static_cast<float>(grid_.widest_cell() * math::pow(length * length, -kRiverConcavity));
    while (!tree_.nodes.empty() && static_cast<double>(tree_.nodes.size()) < most_nodes_ && run_round())
      progress.check();
  }

  Tree take() { return std::move(tree_); }

 private:
  float random() { return unit_float(hash(rules_.seed, draws_++)); }

  [[nodiscard]] std::size_t cell_at(Walker at) const {
    return distance_.index(static_cast<int>(std::lrint(at.x)), static_cast<int>(std::lrint(at.y)));
  }

  [[nodiscard]] bool on_land(Walker at) const {
    return at.x >= 0 && at.y >= 0 && at.x <= static_cast<float>(grid_.size.width - 1) &&
           at.y <= static_cast<float>(grid_.size.height - 1) && waters_[cell_at(at)] < Water::lake;
  }

  /// Releases one round of walkers, in random order. Returns whether another round at this radius is
  /// worthwhile.
  bool run_round() {
    const float side = 2 * radius_;
    const auto columns = static_cast<std::size_t>(static_cast<float>(grid_.size.width) / side) + 1;
    const auto rows = static_cast<std::size_t>(static_cast<float>(grid_.size.height) / side) + 1;
    std::vector<Walker> births;
    double open = 0;
    for (std::size_t square = 0; square < columns * rows; ++square) {
      check_cancelled_at(square);
      const std::size_t place = rules_.cell_seeding ? square : hash(rules_.seed, draws_++) % (columns * rows);
      const std::size_t row = place / columns;
      const Walker birth{(static_cast<float>(place % columns) + random()) * side,
                         (static_cast<float>(row) + random()) * side};
      if (!on_land(birth)) continue;
      ++open;
      if (distance_[cell_at(birth)] > radius_) births.push_back(birth);
    }
    for (std::size_t n = births.size(); n > 1; --n)
      std::swap(births[n - 1], births[hash(rules_.seed, draws_++) % n]);
    const std::size_t before = tree_.nodes.size();
    for (const Walker birth : births) {
      check_cancelled();
      if (distance_[cell_at(birth)] > radius_ && static_cast<double>(tree_.nodes.size()) < most_nodes_)
        release(birth);
    }
    return tree_.nodes.size() > before && static_cast<double>(births.size()) > TreeGrowth::kExhausted * open;
  }

  /// Where a walker is caught, if it ever is.
  std::optional<Walker> walk(Walker at) {
    for (int step = 0; step < TreeGrowth::kLongestWalk; ++step) {
      const std::size_t cell = cell_at(at);
      const std::uint64_t bits = hash(rules_.seed, draws_++);
      if (distance_[cell] <= radius_ &&
          (!tree_.nodes[tree_.nearest[cell]].shore || unit_float(bits) < rules_.coast))
        return at;
      // A walker may jump as far as the nearest capture, but stored distances are exact only up to `reach_`.
      const float jump = std::max(std::min(distance_[cell], reach_) - radius_,
                                  TreeGrowth::kLeastJumpRadii * radius_ + TreeGrowth::kLeastJumpCells);
      const Walker heading = headings_[bits >> 56U];
      const Walker next{at.x + jump * heading.x, at.y + jump * heading.y};
      if (on_land(next)) at = next;
    }
    return std::nullopt;
  }

  /// Sends several walkers from one place, and grows toward the one whose landing would lie lowest. That
  /// keeps rivers off the mountains, and so puts the divides on them.
  void release(Walker birth) {
    std::optional<Walker> best;
    float lowest = 0;
    for (int n = 0; n < rules_.walkers; ++n) {
      const std::optional<Walker> landing = walk(birth);
      if (!landing) continue;
      const std::size_t cell = cell_at(*landing);
      const float height =
          tree_.nodes[tree_.nearest[cell]].height + rise_ * steepness_[cell] * distance_[cell];
      if (!best || height < lowest) std::tie(best, lowest) = std::pair(landing, height);
    }
    if (best) grow_toward(*best);
  }

  void grow_toward(Walker walker) {
    auto parent = static_cast<int>(tree_.nearest[cell_at(walker)]);
    const TreeNode from = tree_.nodes[parent];
    const Vec3 gap{walker.x - from.x, 0, walker.y - from.y};
    if (length(gap) < 0.5F) return;
    Vec3 way = unit(gap);
    if (rules_.turning > 0) {
      if (from.parent >= 0)
        way += unit({from.x - tree_.nodes[from.parent].x, 0, from.y - tree_.nodes[from.parent].y}) *
               TreeGrowth::kMomentum;
      const float turn =
          rules_.turning * TreeGrowth::kTurnScale *
          solid_fractal(Vec3{from.x, 0, from.y} * TreeGrowth::kTurnFrequency, TreeGrowth::kTurnOctaves,
                        TreeGrowth::kTurnGain, static_cast<std::uint32_t>(rules_.seed));
      way = unit(unit(way) + Vec3{-way.z, 0, way.x} *
                                 std::clamp(turn, -TreeGrowth::kSharpestTurn, TreeGrowth::kSharpestTurn));
    }
    // The disc round the walker is empty, so growth that stays inside it crosses no river.
    const int steps = static_cast<int>(std::clamp(dot(way, gap), 1.0F, rules_.longest_growth));
    for (int step = 1; step <= steps; ++step) {
      const Walker at{from.x + way.x * static_cast<float>(step), from.y + way.z * static_cast<float>(step)};
      if (!on_land(at)) break;
      tree_.nodes.push_back(
          {at.x, at.y, parent, tree_.nodes[parent].height + rise_ * steepness_[cell_at(at)]});
      parent = static_cast<int>(tree_.nodes.size()) - 1;
      if (step == steps || radius_ < TreeGrowth::kCoarseRadius) update_distances(parent);
    }
  }

  /// Makes a new node the nearest one for the cells around it that it is closest to.
  void update_distances(int number) {
    const TreeNode& node = tree_.nodes[number];
    const auto first = [&](float place) { return std::max(static_cast<int>(place - reach_), 0); };
    const auto end = [&](float place, int count) {
      return std::min(static_cast<int>(place + reach_) + 1, count);
    };
    for (int y = first(node.y); y < end(node.y, grid_.size.height); ++y) {
      float* distances = distance_.row(y);
      std::uint32_t* nearest = tree_.nearest.row(y);
      const float south = static_cast<float>(y) - node.y;
      const float middle = node.x;
      for (int x = first(middle), last = end(middle, grid_.size.width); x < last; ++x) {
        const float east = static_cast<float>(x) - middle;
        const float distance = std::sqrt(east * east + south * south);
        nearest[x] = distance < distances[x] ? number : nearest[x];
        distances[x] = std::min(distances[x], distance);
      }
    }
  }

  const Grid& grid_;
  const Raster<Water>& waters_;
  const Field& steepness_;
  const TreeRules& rules_;
  std::array<Walker, 256> headings_{};
  Tree tree_;
  Field distance_;  // to the nearest node
  double most_nodes_ = 0;
  float radius_ = 0;
  float reach_ = 0;
  float rise_ = 0;  // over one cell, for a steepness of 1
  std::uint64_t draws_ = 0;
};

}  // namespace

Tree grow_tree(const Grid& grid, const Raster<Water>& waters, const Field& levels, const Field& steepness,
               const TreeRules& rules, const Progress& progress) {
  TreeGrower grower(grid, waters, levels, steepness, rules);
  float radius = std::max(rules.first_radius, rules.last_radius);
  for (bool last = false; !last;) {
    last = radius == rules.last_radius;
    grower.grow_at(radius, progress);
    progress.report(rules.last_radius / radius);
    radius = std::max(TreeGrowth::kRadiusRatio * radius, rules.last_radius);
  }
  return grower.take();
}

}  // namespace hogback
