#include "framework/pass.h"
#include "landform/material_weights.h"
#include "landform/rock.h"

namespace hogback {
namespace {

struct Materials {
  static constexpr About kAbout{
      .kind = "materials",
      .summary =
          "Writes what covers the ground, as the weights `rock`, `scree`, `sand`, `mud`, `grass` and `snow`.",
      .method =
          "Rock is bare on the steep, on worn crests, on hard beds and on `boulders`. Where `deposit` lies, "
          "it is scree on slopes and sand on the flat; these also line the streams of `flow`. Sand covers "
          "`wash`, `loose_sand` and the shore, with mud in its hollows. The rest is grass, thinning to mud, "
          "and `snow_cover` lies over all. The weights add up to 1.",
      .reads = {kHeight, kConcavity},
      .reads_if_present = {kFlow, kDeposit, kWear, kBoulders, kWash, kWashDistance, kVegetation, kSnowCover,
                           kLooseSand, kRockLayers, kFoldEast, kFoldSouth, kRiverBed, kOutcrop, kTalus,
                           kRoad},
      .writes = {kMaterials},
      .works_in_bands = true,
      .bytes_per_cell = 56};

  Varying rock_angle;
  std::optional<float> sediment;
  Varying cover;
  std::optional<float> patches;
  bool ground;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Materials::rock_angle, {.name = "rock_angle", .unit = "degrees", .initial = 40.0, .range = {1, 89}, .slider = {25, 60},
          .help = "Steeper ground is bare rock."}),
      declare(&Materials::sediment, {.name = "sediment", .unit = "m",  .range = {0.001, 1e5}, .slider = {0.1, 50},
          .help = "The thickness of deposit that hides the grass. When off, a thousandth of the map's width."}),
      declare(&Materials::cover, {.name = "cover", .initial = 0.7, .range = {0, 1}, .slider = {0, 1},
          .help = "How much of the soil is grassed, where there is no layer `vegetation`."}),
      declare(&Materials::patches, {.name = "patches", .unit = "m", .range = {0.01, 1e6}, .slider = {2, 500},
          .help = "The size of the raggedness between materials. When off, a fiftieth of the map."}),
      declare(&Materials::ground, {.name = "ground", .initial = false,
          .help = "Follows roads and the outcrops, talus and stream beds of the pass `ground`, and keeps patches small on fine cells."})};
  // clang-format on

  [[nodiscard]] int local_reach(const Grid& grid) const { return material_reach(grid, ground); }

  void run(Terrain& terrain, PassContext& context) const {
    auto weights = material_weights(terrain, {rock_angle, sediment, cover, patches, ground}, context.seed,
                                    context.progress);
    for (std::size_t m = 0; m < weights.size(); ++m) terrain.set(kMaterials[m], std::move(weights[m]));
  }
};

}  // namespace

Pass materials_pass() { return define_pass<Materials>(); }

}  // namespace hogback
