#include <fmt/format.h>

#include "core/math.h"
#include "core/statistics.h"
#include "filter/voids.h"
#include "framework/pass.h"
#include "landform/highlands.h"
#include "landform/island.h"
#include "landform/placed/geometry.h"
#include "landform/sketch_fit.h"
#include "landform/summits.h"
#include "landform/waterways.h"

namespace hogback {
namespace {

/// Limits on the land that is raised. The values were chosen by eye.
struct RaisedLand {
  /// The cells added to every drained area, which keeps the slopes of the divides finite.
  static constexpr double kHillslopeCells = 2;
  /// The metres above the sea below which no dry land lies.
  static constexpr float kLowestLand = 0.01F;
  /// The fewest rounds in which the land comes to rest on a sketch.
  static constexpr int kSketchRounds = 24;
  /// The most by which `highest` multiplies or divides the highlands' steepness. The rest is a plain stretch.
  static constexpr float kMostRescale = 20;
  /// A summit that misses its height by more than this share gets a note.
  static constexpr float kSummitTolerance = 0.01F;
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
  std::optional<float> highest;
  std::optional<Waypoints> summits;
  std::optional<LayerName> sketch;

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
              .help = "More lets the rivers stray further from the sketch."}),
      declare(&RaiseLand::highest, {.name = "highest", .unit = "m", .range = {1, 1e5}, .slider = {200, 8000},
              .help = "The height of the highest ground, apart from `summits`."}),
      declare(&RaiseLand::summits, {.name = "summits", .unit = "m", .range = {-1e8, 1e8},
              .help = "Summits, each as its place east and south of the north-west corner, and its height."}),
      declare(&RaiseLand::sketch, {.name = "sketch",
              .help = "A layer of heights whose large shapes and heights the land keeps. One with no coast at 0 is ignored."})};
  // clang-format on

  [[nodiscard]] std::vector<Station> checked_summits(const Grid& grid, const Raster<Water>& waters) const {
    const MapFrame frame = MapFrame::of(grid);
    std::vector<Station> checked;
    for (const auto& [at, height] : summits.value_or(Waypoints())) {
      const std::string name = fmt::format("the summit at [{}, {}]", at.x, at.y);
      if (!height || *height < 1)
        throw InputError(name + " needs a third number, its height, of 1 m or more");
      if (!on_map(grid, at)) {
        throw InputError(fmt::format("{} lies off the map, which runs {:g} m east and {:g} m south", name,
                                     grid.span(grid.size.width) * grid.cell_x,
                                     grid.span(grid.size.height) * grid.cell_y));
      }
      if (waters(std::clamp(static_cast<int>(std::lround(frame.column(at))), 0, grid.size.width - 1),
                 std::clamp(static_cast<int>(std::lround(frame.row(at))), 0, grid.size.height - 1)) !=
          Water::none)
        throw InputError(name + " lies in water; its place is in metres, and not in pixels");
      checked.push_back({at, static_cast<float>(*height)});
    }
    return checked;
  }

  /// Calls `solve` with the settings of `settle` for this steepness.
  template <class Solve>
  void with_settling(const Terrain& terrain, const Field& steep, int least_rounds, std::uint64_t seed,
                     const Solve& solve) const {
    solve(Settling{steep,
                   {},
                   Rock(terrain),
                   static_cast<float>(math::tan_degrees(max_slope)),
                   static_cast<float>(RaisedLand::kHillslopeCells * terrain.grid().cell_area()),
                   creep,
                   std::max(rounds, least_rounds),
                   seed});
  }

  struct Raised {
    Surface land;
    Field steepness;
  };

  /// The land in balance, with the highlands `rescale` times as steep.
  [[nodiscard]] Raised raised(const Terrain& terrain, const Raster<Water>& waters, float rescale,
                              std::uint64_t seed, const Progress& progress) const {
    const Grid& grid = terrain.grid();
    const Steepnesses usual;
    Field steep = stream_steepness(terrain, {usual.plains * plains, usual.mountains * mountains * rescale},
                                   seed, progress);
    const Field levels = water_levels(grid, waters, steep);
    Surface land{grid, bridge_voids(terrain.height()), map_cells<Site>(grid.size, [&](std::size_t i) {
                   return !is_void(levels[i]) ? Site::sea : on_edge(grid.size, i) ? Site::rim : Site::land;
                 })};
    for_cells(levels.cells(),
              [&](std::size_t i) { land.height[i] = is_void(levels[i]) ? land.height[i] : levels[i]; });
    const Terrain::Layer drawn = sketch ? read_layer(terrain, sketch->name) : nullptr;
    if (!drawn || sketched_sea(*drawn).empty()) {
      with_settling(terrain, steep, 0, seed,
                    [&](const Settling& settling) { settle(land, settling, progress); });
    } else {
      SketchFit fit(grid, map_cells(grid.size, [&](std::size_t i) { return std::max(0.0F, (*drawn)[i]); }),
                    grid.extent(), false, seed);
      with_settling(terrain, steep, RaisedLand::kSketchRounds, seed, [&](const Settling& settling) {
        fit.settle_toward(land, settling, {}, RaisedLand::kLowestLand, progress);
      });
      fit.keep_under_summit(land.height, RaisedLand::kLowestLand);
    }
    return {std::move(land), std::move(steep)};
  }

  /// Stretches all heights, which keeps lakes level and rivers falling. Returns the highest point.
  static Station stretch_to(Raised& made, float top) {
    Field& height = made.land.height;
    const auto cell =
        static_cast<std::size_t>(std::max_element(height.begin(), height.end()) - height.begin());
    const float factor = top / std::max(height[cell], RaisedLand::kLowestLand);
    for_cells(height.cells(), [&](std::size_t i) {
      height[i] *= factor;
      made.steepness[i] *= factor;
    });
    const auto [x, y] = place_of(height.size(), cell);
    return {MapFrame::of(made.land.grid).at(x, y), top};
  }

  /// Records the summits that were met, for later passes to keep, and notes the others.
  static void report_summits(const Surface& land, const std::vector<Station>& wanted, PassContext& context) {
    Feature met{.kind = Feature::Kind::summit, .id = context.id, .line = {}};
    for (const Station& summit : wanted) {
      const float top = summit_height(land.height, land.grid, summit.at);
      if (std::abs(top - summit.height) <= RaisedLand::kSummitTolerance * summit.height) {
        met.line.push_back(summit);
        continue;
      }
      context.notes.push_back(
          fmt::format("the summit at [{:.0f}, {:.0f}] stands at {:.0f} m, and not {:g}; move it away from {}",
                      summit.at.x, summit.at.y, top, summit.height,
                      top < summit.height ? "the water" : "higher summits and rivers, or lower `highest`"));
    }
    if (!met.line.empty()) context.placed.push_back(std::move(met));
  }

  void run(Terrain& terrain, PassContext& context) const {
    terrain.set_sea_level(0);
    const Grid& grid = terrain.grid();
    const Raster<Water> waters = read_waters(terrain);
    std::vector<Station> tops = checked_summits(grid, waters);
    const double solves = 1 + (highest ? 1 : 0) + (summits ? 1 : 0);
    Raised made = raised(terrain, waters, 1, context.seed, context.progress.part(0, 1 / solves));
    Surface& land = made.land;
    std::optional<Station> top;
    if (highest) {
      // The highlands take most of the change, so that the plains stay plains.
      const float rescale =
          std::clamp(*highest / std::max(statistics(land.height).max, RaisedLand::kLowestLand),
                     1 / RaisedLand::kMostRescale, RaisedLand::kMostRescale);
      made = raised(terrain, waters, rescale, context.seed, context.progress.part(1 / solves, 2 / solves));
      top = stretch_to(made, *highest);
    }
    if (top && std::none_of(tops.begin(), tops.end(),
                            [&](const Station& summit) { return commands(grid, summit, top->at); }))
      tops.push_back(*top);
    if (summits) {
      with_settling(terrain, made.steepness, 0, context.seed, [&](const Settling& settling) {
        raise_summits(land, settling, std::span(tops).first(summits->size()),
                      context.progress.part((solves - 1) / solves, 1));
      });
    }
    report_summits(land, tops, context);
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
