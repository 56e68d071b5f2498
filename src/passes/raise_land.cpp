#include "core/math.h"
#include "filter/voids.h"
#include "framework/pass.h"
#include "landform/highlands.h"
#include "landform/settle.h"
#include "landform/waterways.h"

namespace hogback {
namespace {

/// Limits on the land that is raised. The values were chosen by eye.
struct RaisedLand {
  /// The cells added to every drained area, which keeps the slopes of the divides finite.
  static constexpr double kHillslopeCells = 2;
  /// The metres above the sea below which no dry land lies.
  static constexpr float kLowestLand = 0.01F;
};

struct RaiseLand {
  static constexpr About kAbout{
      .kind = "raise_land",
      .summary = "Raises plains, hills and mountains around the rivers that `grow_rivers` sketched.",
      .method =
          "Every stream takes the slope S ∝ A^−0.45 of a river in balance, steeper in the `highlands`, and "
          "the divides shift until both sides agree. Only the sea, the lakes and the drawn rivers stay in "
          "place; each lake lies at the level of its own outlet. Hard rock stands steeper.",
      .reads_if_present = {kWatersLayers, kHighlands, kRockLayers},
      .writes = {kHeight, kWaterDepth},
      .sea_level = 0.0F,
      .bytes_per_cell = 64,
  };

  float mountains;
  float plains;
  double max_slope;
  float creep;
  int rounds;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&RaiseLand::mountains, {.name = "mountains", .initial = 1.0, .range = {0, 10}, .slider = {0.2, 2.5},
              .help = "How high the highlands rise. At 1, a broad range on a map of 100 km reaches about 2500 m."}),
      declare(&RaiseLand::plains, {.name = "plains", .initial = 1.0, .range = {0.05, 10}, .slider = {0.2, 4},
              .help = "How hilly the lowlands are."}),
      declare(&RaiseLand::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 38.0, .range = {1, 80}, .slider = {15, 55},
              .help = "The steepest that soft rock stands."}),
      declare(&RaiseLand::creep, {.name = "creep", .initial = 0.15, .range = {0, 1}, .slider = {0, 1},
              .help = "Rounds the ridges."}),
      declare(&RaiseLand::rounds, {.name = "rounds", .initial = 10.0, .range = {1, 200}, .slider = {4, 40},
              .help = "More lets the rivers stray further from the sketch."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    terrain.set_sea_level(0);
    const Grid& grid = terrain.grid();
    const Raster<Water> waters = read_waters(terrain);
    const Steepnesses usual;
    const Field steep = stream_steepness(terrain, {usual.plains * plains, usual.mountains * mountains},
                                         context.seed, context.progress);
    const Field levels = water_levels(grid, waters, steep);
    Surface land{grid, bridge_voids(terrain.height()), map_cells<Site>(grid.size, [&](std::size_t i) {
                   return !is_void(levels[i]) ? Site::sea : on_edge(grid.size, i) ? Site::rim : Site::land;
                 })};
    for_cells(levels.cells(),
              [&](std::size_t i) { land.height[i] = is_void(levels[i]) ? land.height[i] : levels[i]; });
    settle(land,
           {steep,
            {},
            Rock(terrain),
            static_cast<float>(math::tan_degrees(max_slope)),
            static_cast<float>(RaisedLand::kHillslopeCells * grid.cell_area()),
            creep,
            rounds,
            context.seed},
           context.progress);
    const Field offshore = distance_offshore(waters);
    const auto depth = [&](std::size_t i) {
      return waters[i] < Water::lake ? 0 : lake_depth(offshore[i] * static_cast<float>(grid.widest_cell()));
    };
    terrain.set(kWaterDepth,
                map_cells(grid.size, [&](std::size_t i) { return waters[i] == Water::lake ? depth(i) : 0; }));
    terrain.set(kHeight, map_cells(grid.size, [&](std::size_t i) {
                  return waters[i] < Water::lake ? std::max(land.height[i], RaisedLand::kLowestLand)
                                                 : land.height[i] - depth(i);
                }));
  }
};

}  // namespace

Pass raise_land_pass() { return define_pass<RaiseLand>(); }

}  // namespace hogback
