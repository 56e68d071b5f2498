#include <fmt/format.h>

#include "filter/resample.h"
#include "framework/pass.h"
#include "landform/local/local_ground.h"
#include "landform/local/placed_lines.h"

namespace hogback {
namespace {

struct GroundPass {
  /// Metres. Land with wider cells than this is left as it is, unless the pass gives it more samples.
  static constexpr double kWidestCell = 8;
  /// Off the lines of streams and gullies, `flow` is held to the area of this many of the world's cells.
  static constexpr float kHillsideCells = 4;
  /// Of the pass's progress.
  static constexpr double kSurveyShare = 0.2;

  static constexpr About kAbout{
      .kind = "ground",
      .summary =
          "Builds ground that holds up at a metre: gullies, outcrops, talus, valley floors and stream beds.",
      .method =
          "It starts the local stage: the passes before it work on cells of about `world_cell`, and it "
          "builds "
          "the final grid, or any window of it, from their land. Valleys branch down to `hillslope_length`, "
          "and below that come only patches of gullies. Streams get floors, terraces and winding beds that "
          "suit their drained area. Steep ground is jointed rock, and hard beds of the `strata` stand as "
          "cliffs. Water, dunes, `ice` and protected ground stay smooth. Unless it adds samples, it leaves "
          "land "
          "with "
          "cells wider than 8 m as it is. With no `size` or `scale` it goes to the recipe's size, and like "
          "`resample` it has no `mask`.",
      .reads_if_present = {kFlow, kLooseSand, kIce, kLava, kProtect, kRockLayers, kRoad},
      .writes = {kRiverBed, kRiverDepth, kOutcrop, kTalus},
      .keeps_current = {kFlow, kRoad},
      .bytes_per_cell = 40};

  std::optional<double> scale;
  std::optional<int> size;
  double world_cell;
  double hillslope_length;
  std::optional<Varying> ruggedness;
  float creep;
  float fidelity;
  Varying gullies;
  Varying rock_angle;
  float floors;
  float beds;
  std::optional<double> spring_area;
  float roughness;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&GroundPass::scale, {.name = "scale", .range = {1, 256}, .slider = {1, 16},
              .help = "How many times as many samples each side gets."}),
      declare(&GroundPass::size, {.name = "size", .unit = "samples", .scaling = Scaling::new_side, .range = {2, kMaxMapSide}, .slider = {64, 4096},
              .help = "The new longer side. It takes the place of `scale`."}),
      declare(&GroundPass::world_cell, {.name = "world_cell", .unit = "m", .initial = 15.0, .range = {0.01, 1e5}, .slider = {1, 100},
              .help = "The passes before this one make no finer cells than these, unless their input has them."}),
      declare(&GroundPass::hillslope_length, {.name = "hillslope_length", .unit = "m", .initial = 60.0, .range = {0.5, 2000}, .slider = {2, 200},
              .help = "From a crest to the nearest valley: 30 to 150 under soil, and a few metres in badlands."}),
      declare(&GroundPass::ruggedness, {.name = "ruggedness", .range = {0, 1}, .slider = {0, 1},
              .help = "From 0 for smooth soil to 1 for sharp, gullied ground. When off, the land's own is measured."}),
      declare(&GroundPass::creep, {.name = "creep", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
              .help = "Rounds off the finest shapes of the world first, as deep soil does."}),
      declare(&GroundPass::fidelity, {.name = "fidelity", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
              .help = "At 1, new valleys are narrower than the world's cells, so that a survey keeps its heights."}),
      declare(&GroundPass::gullies, {.name = "gullies", .initial = 1.0, .range = {0, 3}, .slider = {0, 2},
              .help = "Multiplies the depth of small valleys and gullies."}),
      declare(&GroundPass::rock_angle, {.name = "rock_angle", .unit = "degrees", .initial = 38.0, .range = {1, 89}, .slider = {25, 60},
              .help = "Rock breaks through the soil on about this slope."}),
      declare(&GroundPass::floors, {.name = "floors", .initial = 1.0, .range = {0, 3}, .slider = {0, 2},
              .help = "Multiplies the width of valley floors."}),
      declare(&GroundPass::beds, {.name = "beds", .initial = 1.0, .range = {0, 4}, .slider = {0, 2},
              .help = "Multiplies the width and depth of stream beds."}),
      declare(&GroundPass::spring_area, {.name = "spring_area", .unit = "m²", .initial = 150000.0, .range = {0, 1e13}, .slider = {10000, 1e7},
              .help = "A stream that drains this much holds water. When off, every bed is dry."}),
      declare(&GroundPass::roughness, {.name = "roughness", .initial = 1.0, .range = {0, 4}, .slider = {0, 2},
              .help = "Multiplies the unevenness of the soil, which is a few centimetres."})};
  // clang-format on

  [[nodiscard]] Size new_size(const Grid& grid, std::optional<Size> final_size) const {
    return chosen_size(grid, size, scale, final_size.value_or(grid.size));
  }

  static bool acts_on(const Grid& world, Size whole) {
    if (std::min(world.size.width, world.size.height) < local::Tile::kLeastWorldSide) return false;
    return whole.longer_side() > world.size.longer_side() ||
           (whole == world.size && world.widest_cell() <= kWidestCell);
  }

  /// The flow of the world's hillsides, shared among the finer cells, under that of the lines.
  static Field with_hillside_flow(Field lines, const Field& world_flow, const Grid& world, const Grid& fine) {
    const auto most = static_cast<float>(kHillsideCells * world.cell_area());
    const auto share = static_cast<float>(std::sqrt(fine.cell_area() / world.cell_area()));
    for_cells(lines.cells(),
              [&](std::size_t i) { lines[i] = std::max(lines[i], share * std::min(world_flow[i], most)); });
    return lines;
  }

  static std::shared_ptr<const local::World> surveyed(const Terrain& terrain,
                                                      const local::GroundSettings& settings, Size whole,
                                                      const PassContext& context) {
    const auto survey = [&] {
      const auto world = std::make_shared<const local::World>(
          local::survey_world(terrain, settings, whole, context.progress.part(0, kSurveyShare)));
      return Preparation{world, world->bytes()};
    };
    return std::static_pointer_cast<const local::World>(context.once_for_map(survey).value);
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid world = terrain.grid();
    const Size whole = new_size(world, context.final_size);
    const Window window = context.window.value_or(Window{0, 0, whole});
    std::vector<std::string> lost;
    const Features features = local::standing_features(terrain, lost);
    for (const std::string& id : lost)
      context.notes.push_back(
          fmt::format("'{}' is not drawn again, as the land under it has been moved", id));
    terrain.set_features(features);
    if (!acts_on(world, whole)) {
      terrain = crop(resample(terrain, whole), window);
      const auto none = std::make_shared<const Field>(window.size, 0.0F);
      for (const std::string_view name : kAbout.writes) terrain.set_shared(name, none);
      local::draw_features(features, world.widest_cell(), terrain);
      return;
    }
    const local::GroundSettings settings{hillslope_length, ruggedness, creep,       fidelity,
                                         gullies,          rock_angle, floors,      beds,
                                         spring_area,      roughness,  context.seed};
    const std::shared_ptr<const local::World> survey = surveyed(terrain, settings, whole, context);
    // Placed features are drawn with every layer at hand.
    const auto room_for = [&](std::string_view name, bool made = true) {
      return made && (context.wants(name) || !features.empty()) ? Field(window.size) : Field();
    };
    local::GroundLayers made{.height = Field(window.size),
                             .river = room_for(kRiverBed),
                             .river_depth = room_for(kRiverDepth),
                             .flow = room_for(kFlow, terrain.has(kFlow)),
                             .outcrop = room_for(kOutcrop),
                             .talus = room_for(kTalus),
                             .lake_depth = room_for(kWaterDepth, terrain.has(kWaterDepth))};
    local::build_ground(*survey, settings, whole, window, made, context.progress.part(kSurveyShare, 1));
    Terrain fine(world.resized(whole).part(window), std::move(made.height));
    const auto resampled = [&](std::string_view name) {
      return resample_layer(name, terrain.layer(name), world, whole, window);
    };
    if (!made.flow.empty())
      made.flow = with_hillside_flow(std::move(made.flow), resampled(kFlow), world, fine.grid());
    if (terrain.has(kRoad)) fine.set(kRoad, resampled(kRoad));
    for (const auto& [name, layer] : {std::pair(kRiverBed, &made.river),
                                      {kRiverDepth, &made.river_depth},
                                      {kFlow, &made.flow},
                                      {kOutcrop, &made.outcrop},
                                      {kTalus, &made.talus},
                                      {kWaterDepth, &made.lake_depth}}) {
      if (!layer->empty()) fine.set(name, std::move(*layer));
    }
    local::draw_features(survey->features, world.widest_cell(), fine);
    terrain = std::move(fine);
  }
};

}  // namespace

Pass ground_pass() { return define_pass<GroundPass>(); }

}  // namespace hogback
