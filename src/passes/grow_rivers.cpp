#include "framework/pass.h"
#include "landform/highlands.h"
#include "landform/tree_heights.h"
#include "landform/waterways.h"

namespace hogback {
namespace {

/// What each style fixes. The values were chosen by eye.
struct RiverStyles {
  /// For `rivers`: the map's width over the first radius of capture, and the most cells that a walker adds.
  static constexpr float kWidthPerFirstRadius = 25;
  static constexpr float kLongestGrowth = 4;
  /// For `textbook`: the cells within which a walker touches, and the share of the land at which growth
  /// ends.
  static constexpr float kTouchRadius = 1.2F;
  static constexpr double kTextbookFill = 0.2;
};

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
      .reads_if_present = {kWatersLayers, kHighlands},
      .writes = {kHeight, kGrowth},
      .sea_level = 0.0F,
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
      declare(&GrowRivers::sensitivity, {.name = "sensitivity", .unit = "cells", .scaling = Scaling::length, .initial = 2.0, .range = {1, 100}, .slider = {1.5, 12},
              .help = "How near a walker must come to be caught, at the end: less gives denser streams."}),
      declare(&GrowRivers::walkers, {.name = "walkers", .initial = 4.0, .range = {1, 16}, .slider = {1, 8},
              .help = "The lowest landing of this many is kept: more keeps rivers off the mountains."}),
      declare(&GrowRivers::coast, {.name = "coast", .initial = 0.03, .range = {0.002, 1}, .slider = {0.005, 0.5},
              .help = "How readily a shore starts a new river: less gives fewer, larger basins."}),
      declare(&GrowRivers::turning, {.name = "turning", .initial = 0.8, .range = {0, 2}, .slider = {0, 1.5},
              .help = "How much the rivers wind."})};
  // clang-format on

  [[nodiscard]] TreeRules rules(Size size, std::uint64_t seed) const {
    if (style == Style::textbook) {
      return {.first_radius = RiverStyles::kTouchRadius,
              .last_radius = RiverStyles::kTouchRadius,
              .cell_seeding = false,
              .walkers = 1,
              .coast = 1,
              .turning = 0,
              .longest_growth = 1,
              .fill = RiverStyles::kTextbookFill,
              .seed = seed};
    }
    return {.first_radius = coarse_to_fine
                                ? static_cast<float>(size.longer_side()) / RiverStyles::kWidthPerFirstRadius
                                : 0,
            .last_radius = sensitivity,
            .cell_seeding = cell_seeding,
            .walkers = walkers,
            .coast = coast,
            .turning = turning,
            .longest_growth = RiverStyles::kLongestGrowth,
            .fill = 1,
            .seed = seed};
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid grid = terrain.grid();
    const Raster<Water> waters = read_waters(terrain);
    const Field steep = stream_steepness(terrain, {}, context.seed, context.progress);
    const Field levels = water_levels(grid, waters, steep);
    Tree tree =
        grow_tree(grid, waters, levels, steep, rules(grid.size, context.seed), context.progress.part(0, 0.8));
    grade_tree(tree, grid, levels, steep);
    Field growth = growth_order(tree, waters);
    terrain.set(kHeight, hills_between(tree, grid, levels, steep));
    terrain.set(kGrowth, std::move(growth));
    terrain.set_sea_level(0);
    context.count("nodes", static_cast<double>(tree.nodes.size() - tree.roots));
  }
};

}  // namespace

Pass grow_rivers_pass() { return define_pass<GrowRivers>(); }

}  // namespace hogback
