#include "filter/slope.h"
#include "framework/pass.h"
#include "kernels/value_runs.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

struct ScatterPass {
  /// Points start to thin at this share of the steepest slope.
  static constexpr float kThinsFromSlope = 0.8F;
  /// A sample with more than this share of road or stream bed is kept clear.
  static constexpr float kLeastCover = 0.02F;
  /// Points thicken from this share of `min_vegetation` below it to as far above.
  static constexpr float kVegetationEdge = 0.14F;
  /// The usual height of each Model, in metres.
  static constexpr std::array kUsualSizes{18.0F, 16.0F, 12.0F, 1.8F, 1.2F};

  static constexpr About kAbout{
      .kind = "scatter",
      .summary = "Spreads trees, shrubs or rocks as points, for pictures and engines.",
      .method =
          "Points come from blue noise that is fixed to the map, so they stay put under a distant edit, at "
          "any "
          "size and in any window. The pass writes their density as the layer `density_NAME`, and they stand "
          "on "
          "the final heights. They keep a cell away from the sea, lakes, stream beds, cliffs and voids. Put "
          "the "
          "pass after all that it should avoid.",
      .reads = {kHeight},
      .reads_if_present = {kWaterDepth, kRiverBed, kRiverDepth, kRoad, kWash, kProtect, kVegetation},
      .works_in_bands = true,
      .bytes_per_cell = 16};

  NewLayerName name;
  Model model;
  double spacing;
  Varying density;
  std::optional<float> min_vegetation;
  float clumping;
  std::optional<double> clump_size;
  std::optional<float> size;
  float variation;
  double max_slope;
  bool keep_clear;
  std::optional<Vec3> colour;
  std::optional<std::int64_t> limit;
  bool write_points;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&ScatterPass::name, {.name = "name", .initial = "scatter", .prefix = kDensityPrefix,
          .help = "Of the points and their files. In a recipe, it is the pass's id unless it is given."}),
      declare(&ScatterPass::model, {.name = "model", .initial = "conifer", .choices = kModelNames,
          .help = "What pictures and meshes show at each point."}),
      declare(&ScatterPass::spacing, {.name = "spacing", .unit = "m", .initial = 8.0, .range = {0.05, 1e5}, .slider = {2, 60},
          .help = "No two points are nearer. Full density has 0.6 points to each square of this side."}),
      declare(&ScatterPass::density, {.name = "density", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "The share of those points that there are. The mask multiplies it."}),
      declare(&ScatterPass::min_vegetation, {.name = "min_vegetation", .range = {0.001, 1}, .slider = {0.05, 0.9},
          .help = "Keeps to where the layer `vegetation` is about this thick or more; 0.6 is forest. Without that layer there are then no points."}),
      declare(&ScatterPass::clumping, {.name = "clumping", .initial = 0.5, .range = {0, 1}, .slider = {0, 1},
          .help = "Gathers thin stands into groves, and opens gaps in thick ones. At 0 they are even."}),
      declare(&ScatterPass::clump_size, {.name = "clump_size", .unit = "m", .range = {0.1, 1e6}, .slider = {10, 500},
          .help = "The width of a grove. When off, 12 spacings."}),
      declare(&ScatterPass::size, {.name = "size", .unit = "m", .range = {0.01, 1e4}, .slider = {0.5, 40},
          .help = "The usual height. When off, 18 m for a conifer, 16 for a broadleaf, 12 for a palm, 1.8 for a shrub and 1.2 for a rock."}),
      declare(&ScatterPass::variation, {.name = "variation", .initial = 0.45, .range = {0, 0.95}, .slider = {0, 0.9},
          .help = "Sizes differ by up to this share. They are smaller where the stand is thin."}),
      declare(&ScatterPass::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 40.0, .range = {0.1, 90}, .slider = {10, 70},
          .help = "Nothing stands on steeper ground."}),
      declare(&ScatterPass::keep_clear, {.name = "keep_clear", .initial = true,
          .help = "Keeps off roads, paths, plots and all else that `protect` holds."}),
      declare(&ScatterPass::colour, {.name = "colour", .help = "In pictures and meshes. When off, the palette's."}),
      declare(&ScatterPass::limit, {.name = "limit", .range = {1000, 1e12}, .slider = {1e4, 2e6},
          .help = "Files get an even sample of the points, so thin that a fully covered map would have no more than this. Pictures show them all."}),
      declare(&ScatterPass::write_points, {.name = "write_points", .initial = true,
          .help = "Writes points/NAME.csv on every run. When false, only a run with an export for an engine does."})};
  // clang-format on

  static int local_reach(const Grid& /*grid*/) { return 1; }

  void run(Terrain& terrain, PassContext& context) const {
    constexpr double kClumpSpacings = 12;
    const Scatter scatter{name.name,
                          model,
                          context.seed,
                          spacing,
                          size.value_or(kUsualSizes.at(static_cast<std::size_t>(model))),
                          variation,
                          clumping,
                          clump_size.value_or(kClumpSpacings * spacing),
                          colour,
                          limit ? std::optional(static_cast<double>(*limit)) : std::nullopt,
                          write_points};
    const auto width = static_cast<std::size_t>(terrain.size().width);
    const auto layer = [&](std::string_view of, bool used = true) {
      return ValueRuns(used ? layer_or_absent(terrain, of) : Varying(), width);
    };
    const std::array layers{ValueRuns(density, width),   layer(kWaterDepth),       layer(kRiverBed),
                            layer(kRiverDepth),          layer(kRoad, keep_clear), layer(kWash, keep_clear),
                            layer(kProtect, keep_clear), layer(kVegetation)};
    Field values = slope_degrees(terrain.height(), terrain.grid());
    for_rows(values.height(), [&](int y) {
      const auto row = [&](std::size_t n) { return layers[n].from(values.index(0, y)); };
      wide_loop(0, width,
                [out = values.row(y), height = terrain.height().row(y), share = row(0), lakes = row(1),
                 beds = row(2), streams = row(3), roads = row(4), floors = row(5), held = row(6),
                 plants = row(7), least = min_vegetation.value_or(1), anywhere = min_vegetation ? 0.0F : 1.0F,
                 sea = terrain.grid().sea_level.value_or(-2 * kMaxHeight),
                 steepest = static_cast<float>(max_slope)](std::size_t x) {
                  const float suited =
                      branchless_smoothstep(1 - kVegetationEdge, 1 + kVegetationEdge, plants[x] / least);
                  float stocked = share[x] * std::max(suited, float{anywhere}) *
                                  (1 - branchless_smoothstep(kThinsFromSlope * steepest, steepest, out[x]));
                  stocked = height[x] > sea ? stocked : 0;
                  stocked = std::max(float{lakes[x]}, float{streams[x]}) > 0 ? 0 : stocked;
                  stocked =
                      std::max(std::max(float{beds[x]}, float{roads[x]}), float{floors[x]}) > kLeastCover
                          ? 0
                          : stocked;
                  out[x] = held[x] >= 0.5F ? 0 : stocked;
                });
    });
    terrain.set(scatter.density_layer(), std::move(values));
    context.scenery.scatters.push_back(scatter);
  }
};

}  // namespace

Pass scatter_pass() { return define_pass<ScatterPass>(); }

}  // namespace hogback
