#include "landform/tree_heights.h"

#include <queue>

#include "core/math.h"
#include "landform/settle.h"

namespace hogback {
namespace {

/// Limits on the sketch. The values were chosen by eye.
struct TreeSketch {
  /// The steepest slopes, as rise over run.
  static constexpr double kSteepestRiver = 0.6;
  static constexpr float kSteepestHill = 0.8F;
  /// A hill has the slope of a stream that drains this many cells.
  static constexpr double kHillslopeCells = 2;
  /// The order of drawn rivers, which come before all growth but must differ from dry land.
  static constexpr float kDrawnOrder = 1e-6F;
};

std::size_t cell_of_node(const TreeNode& node, Size size) {
  return static_cast<std::size_t>(std::lrint(node.y)) * size.width +
         static_cast<std::size_t>(std::lrint(node.x));
}

}  // namespace

void grade_tree(Tree& tree, const Grid& grid, const Field& levels, const Field& steepness) {
  std::vector<float> area(tree.nodes.size(), 1);
  for (std::size_t cell = 0; cell < levels.cells(); ++cell) {
    check_cancelled_at(cell);
    if (is_void(levels[cell])) ++area[tree.nearest[cell]];
  }
  for (std::size_t n = tree.nodes.size(); n-- > tree.roots;) area[tree.nodes[n].parent] += area[n];
  for (std::size_t n = tree.roots; n < tree.nodes.size(); ++n) {
    check_cancelled_at(n);
    TreeNode& node = tree.nodes[n];
    const double slope =
        steepness[cell_of_node(node, grid.size)] * math::pow(area[n] * grid.cell_area(), -kRiverConcavity);
    node.height = tree.nodes[node.parent].height +
                  static_cast<float>(std::min(slope, TreeSketch::kSteepestRiver) * grid.widest_cell());
  }
}

Field hills_between(const Tree& tree, const Grid& grid, const Field& levels, const Field& steepness) {
  Field height =
      map_cells(grid.size, [&](std::size_t i) { return is_void(levels[i]) ? kMaxHeight : levels[i]; });
  using Front = std::pair<float, std::uint32_t>;
  std::priority_queue<Front, std::vector<Front>, std::greater<>> queue;
  const auto lower = [&](std::size_t cell, float to) {
    if (to >= height[cell] || !is_void(levels[cell])) return;
    height[cell] = to;
    queue.emplace(to, cell);
  };
  for (const TreeNode& node : tree.nodes) {
    check_cancelled();
    if (node.parent < 0) queue.emplace(node.height, cell_of_node(node, grid.size));
    lower(cell_of_node(node, grid.size), node.height);
  }
  const auto run = static_cast<float>(grid.widest_cell());
  const auto headwater =
      static_cast<float>(math::pow(TreeSketch::kHillslopeCells * grid.cell_area(), -kRiverConcavity));
  for (std::size_t turn = 0; !queue.empty(); ++turn) {
    const Front front = queue.top();
    queue.pop();
    check_cancelled_at(turn);
    if (front.first > height[front.second]) continue;
    for_neighbours(grid.size, front.second, [&](std::size_t next, std::uint8_t direction) {
      lower(next, front.first + run * step_length(direction) *
                                    std::min(steepness[next] * headwater, TreeSketch::kSteepestHill));
    });
  }
  return height;
}

Field growth_order(const Tree& tree, const Raster<Water>& waters) {
  Field growth = map_cells(
      waters.size(), [&](std::size_t i) { return waters[i] == Water::river ? TreeSketch::kDrawnOrder : 0; });
  for (std::size_t n = tree.roots; n < tree.nodes.size(); ++n) {
    float& age = growth[cell_of_node(tree.nodes[n], waters.size())];
    if (age == 0)
      age = static_cast<float>(n + 1 - tree.roots) / static_cast<float>(tree.nodes.size() - tree.roots);
  }
  return growth;
}

}  // namespace hogback
