#include <queue>

#include "core/math.h"
#include "passes/geology/settle.h"
#include "passes/pass.h"
#include "passes/rivers/tree.h"
#include "passes/rivers/waterways.h"

namespace hogback {
namespace {

std::size_t cell_of(const TreeNode& node, Size size) {
  return static_cast<std::size_t>(std::lrint(node.y)) * size.width +
         static_cast<std::size_t>(std::lrint(node.x));
}

/// Gives each node the height of a river that drains the land nearest to it and to the nodes above.
void grade_tree(Tree& tree, const Grid& grid, const Field& levels, const Field& steepness) {
  std::vector<float> area(tree.nodes.size(), 1);
  for (std::size_t cell = 0; cell < levels.cells(); ++cell) {
    if (cell % kBlockCells == 0) check_stop();
    if (is_void(levels[cell])) ++area[tree.nearest[cell]];
  }
  for (std::size_t n = tree.nodes.size(); n-- > tree.roots;) area[tree.nodes[n].parent] += area[n];
  for (std::size_t n = tree.roots; n < tree.nodes.size(); ++n) {
    if (n % kBlockCells == 0) check_stop();
    TreeNode& node = tree.nodes[n];
    const double slope =
        steepness[cell_of(node, grid.size)] * math::pow(area[n] * grid.cell_area(), -kRiverConcavity);
    node.height =
        tree.nodes[node.parent].height + static_cast<float>(std::min(slope, 0.6) * grid.widest_cell());
  }
}

/// The lowest land that rises from every river at the slope of its hills. Each river's own height plus a
/// slope would leave a cliff on every divide.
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
    check_stop();
    if (node.parent < 0) queue.emplace(node.height, cell_of(node, grid.size));
    lower(cell_of(node, grid.size), node.height);
  }
  const auto run = static_cast<float>(grid.widest_cell());
  const auto headwater = static_cast<float>(math::pow(2 * grid.cell_area(), -kRiverConcavity));
  for (std::size_t turn = 0; !queue.empty(); ++turn) {
    const Front front = queue.top();
    queue.pop();
    if (turn % kBlockCells == 0) check_stop();
    if (front.first > height[front.second]) continue;
    for_neighbours(grid.size, front.second, [&](std::size_t next, std::uint8_t direction) {
      lower(next, front.first + run * step_length(direction) * std::min(steepness[next] * headwater, 0.8F));
    });
  }
  return height;
}

struct GrowRivers {
  static constexpr About kAbout{
      .kind = "grow_rivers",
      .summary =
          "Grows a river network inland from the coast and the drawn rivers, and sketches land around it.",
      .method =
          "A Brownian tree (Witten and Sander 1981): walkers wander until they come near water, which grows "
          "toward them. It reads `waters`, `drawn` and `highlands` where the terrain has them, replaces the "
          "heights, and puts the sea at 0. `growth` records the order. It runs on one thread, so use it on "
          "about 512 samples.",
      .writes = "height|growth",
      .bytes_per_cell = 56,
  };

  enum class Style { rivers, textbook };

  Style style;
  bool coarse_to_fine;
  bool cell_seeding;
  float sensitivity;
  int walkers;
  float coast;
  float turning;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&GrowRivers::style, {.name = "style", .initial = "rivers", .choices = "rivers|textbook",
              .help = "`textbook` is the plain tree, in which walkers stick on touch. It ignores the keys below."}),
      declare(&GrowRivers::coarse_to_fine, {.name = "coarse_to_fine", .initial = true,
              .help = "Grows trunks before twigs, by starting with a wide catch. Without it, basins are narrow."}),
      declare(&GrowRivers::cell_seeding, {.name = "cell_seeding", .initial = true,
              .help = "Starts one walker in each square of a grid, so that the whole map grows evenly."}),
      declare(&GrowRivers::sensitivity, {.name = "sensitivity", .unit = "cells", .initial = 2.0, .range = {1, 100}, .slider = {1.5, 12},
              .help = "How near a walker must come to be caught, at the end: less gives denser streams."}),
      declare(&GrowRivers::walkers, {.name = "walkers", .initial = 4.0, .range = {1, 16}, .slider = {1, 8},
              .help = "The lowest landing of this many is kept: more keeps rivers off the mountains."}),
      declare(&GrowRivers::coast, {.name = "coast", .initial = 0.03, .range = {0.002, 1}, .slider = {0.005, 0.5},
              .help = "How readily a shore starts a new river: less gives fewer, larger basins."}),
      declare(&GrowRivers::turning, {.name = "turning", .initial = 0.8, .range = {0, 2}, .slider = {0, 1.5},
              .help = "How much the rivers wind."})};
  // clang-format on

  [[nodiscard]] TreeRules rules(Size size, std::uint64_t seed) const {
    if (style == Style::textbook) return {1.2F, 1.2F, false, 1, 1, 0, 1, 0.2, seed};
    return {coarse_to_fine ? static_cast<float>(size.longer_side()) / 25 : 0,
            sensitivity,
            cell_seeding,
            walkers,
            coast,
            turning,
            4,
            1,
            seed};
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid grid = terrain.grid();
    const Raster<Water> waters = read_waters(terrain);
    const Field steep = stream_steepness(terrain, {}, context.seed, context.progress);
    const Field levels = water_levels(grid, waters, steep);
    Tree tree =
        grow_tree(grid, waters, levels, steep, rules(grid.size, context.seed), context.progress.part(0, 0.8));
    grade_tree(tree, grid, levels, steep);
    Field growth = map_cells(grid.size, [&](std::size_t i) { return waters[i] == Water::river ? 1e-6F : 0; });
    for (std::size_t n = tree.roots; n < tree.nodes.size(); ++n) {
      float& age = growth[cell_of(tree.nodes[n], grid.size)];
      if (age == 0)
        age = static_cast<float>(n + 1 - tree.roots) / static_cast<float>(tree.nodes.size() - tree.roots);
    }
    terrain.set(kHeight, hills_between(tree, grid, levels, steep));
    terrain.set(kGrowth, std::move(growth));
    terrain.set_sea_level(0);
    context.count("nodes", static_cast<double>(tree.nodes.size() - tree.roots));
  }
};

}  // namespace

Pass grow_rivers_pass() { return define_pass<GrowRivers>(); }

}  // namespace hogback
