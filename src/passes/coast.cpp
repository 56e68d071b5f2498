#include "core/statistics.h"
#include "framework/pass.h"
#include "landform/highlands.h"
#include "landform/island.h"

namespace hogback {
namespace {

struct Coast {
  static constexpr About kAbout{.kind = "coast",
                                .summary = "Invents an island, as the layers `waters` and `highlands`.",
                                .method =
                                    "The land is where noise on a dome is highest. It keeps clear of the "
                                    "map's edge. The heights do not change.",
                                .writes = {kWaters, kHighlands},
                                .bytes_per_cell = 40};

  double land;
  float raggedness;
  double frequency;
  std::optional<LayerName> sketch;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Coast::land, {.name = "land", .initial = 0.42, .range = {0.02, 0.75}, .slider = {0.15, 0.65},
              .help = "The share of the map that is land."}),
      declare(&Coast::raggedness, {.name = "raggedness", .initial = 1.0, .range = {0, 5}, .slider = {0.2, 3},
              .help = "At 0 the island is round; more gives gulfs and capes, and then an archipelago."}),
      declare(&Coast::frequency, {.name = "frequency", .initial = 2.0, .range = {0.5, 32}, .slider = {1, 8},
              .help = "About how many of the largest gulfs fit along the map."}),
      declare(&Coast::sketch, {.name = "sketch",
              .help = "A layer of heights that gives the coast, at 0, and the highlands. A level one is ignored."})};
  // clang-format on

  /// Returns whether the sketch has a coast.
  static bool follow_sketch(Terrain& terrain, const Field& heights, PassContext& context) {
    const Statistics range = statistics(heights);
    if (range.min == range.max) return false;
    const Raster<Water> waters = sketched_sea(heights);
    if (waters.empty()) {
      context.notes.emplace_back(
          "the sketch has no coast at 0 m, so an island was invented; give it a sea that reaches the edge, "
          "as with a "
          "--range that starts below 0, or use the recipe `mountains`");
      return false;
    }
    write_waters(terrain, waters);
    terrain.set(kHighlands, map_cells(terrain.size(), [&](std::size_t i) {
                  return heights[i] > 0 ? heights[i] / range.max : 0;
                }));
    return true;
  }

  void run(Terrain& terrain, PassContext& context) const {
    if (sketch && follow_sketch(terrain, *read_layer(terrain, sketch->name), context)) return;
    const Grid& grid = terrain.grid();
    const Raster<Water> waters =
        invent_island(grid, {land, raggedness, frequency}, context.seed, context.progress);
    write_waters(terrain, waters);
    terrain.set(kHighlands, invent_highlands(grid, waters, context.seed, context.progress));
  }
};

}  // namespace

Pass coast_pass() { return define_pass<Coast>(); }

}  // namespace hogback
