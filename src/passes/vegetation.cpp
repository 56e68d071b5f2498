#include "core/math.h"
#include "framework/pass.h"
#include "landform/exposure.h"

namespace hogback {
namespace {

/// How plants respond to their site. The layer is 0.5 for grass and 1 for forest. The values were chosen by
/// eye.
struct PlantGrowth {
  /// The shares by which a gully, a sunny slope and the noise change the moisture.
  static constexpr float kHollowMoisture = 0.4F;
  static constexpr float kSunDrying = 0.45F;
  static constexpr float kPatchMoisture = 0.16F;
  /// The metres by which the noise lowers the tree line, and by which a sunny slope and a gully raise it.
  static constexpr float kPatchMetres = 90;
  static constexpr float kSunMetres = 160;
  static constexpr float kHollowMetres = 110;
  /// The metres above the tree line over which forest, and then grass, die out.
  static constexpr float kForestThins = -150;
  static constexpr float kForestEnds = 100;
  static constexpr float kGrassThins = 200;
  static constexpr float kGrassEnds = 650;
  /// Plants start to thin at this share of the slope of `max_slope`.
  static constexpr float kThinsFromSlope = 0.7F;
  /// The metres of loose sand on which nothing grows.
  static constexpr float kBuryingSand = 0.5F;
};

struct Vegetation {
  static constexpr About kAbout{
      .kind = "vegetation",
      .summary = "Writes the layer `vegetation`, from bare ground through grass to forest.",
      .method =
          "Plants follow moisture: the layer `rain`, hollows and slopes that face north. They thin out on "
          "steep ground, on `loose_sand` and toward the tree line. Later erosion takes a fifth as much from "
          "forest as from bare soil.",
      .reads = {kHeight},
      .reads_if_present = {kRain, kLooseSand, kWaterDepth},
      .writes = {kVegetation},
      .bytes_per_cell = 20};

  Varying moisture;
  std::optional<float> tree_line;
  double max_slope;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Vegetation::moisture, {.name = "moisture", .initial = 0.75, .range = {0, 4}, .slider = {0, 1.5},
              .help = "About 0.15 gives desert, 0.5 grassland with wooded gullies, and 1 forest."}),
      declare(&Vegetation::tree_line, {.name = "tree_line", .unit = "m", .range = {-1e5, 1e5}, .slider = {200, 4000},
              .help = "Forest ends here, and grass some 500 m higher."}),
      declare(&Vegetation::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 48.0, .range = {1, 89}, .slider = {15, 60},
              .help = "Nothing grows on steeper ground."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    using math::smoothstep;
    const Exposure exposure(terrain, context.seed, context.progress);
    const Values rain(terrain.find(kRain), absent_value(kRain));
    const Values sand(terrain.find(kLooseSand), 0);
    const Values lakes(terrain.find(kWaterDepth), 0);
    const Values base_moisture(moisture);
    const float* height = terrain.height().data();
    const auto steepest = static_cast<float>(math::tan_degrees(max_slope));
    const float sea = terrain.grid().sea_level.value_or(-2 * kMaxHeight);
    const float last_trees = tree_line.value_or(2 * kMaxHeight);
    terrain.set(kVegetation, exposure.map([=](std::size_t i, Exposure::Spot spot) {
      const float wet = base_moisture[i] * std::sqrt(std::max(rain[i], 0.0F)) *
                        (1 + PlantGrowth::kHollowMoisture * spot.hollow -
                         PlantGrowth::kSunDrying * spot.sunny + PlantGrowth::kPatchMoisture * spot.patchy);
      const float above = height[i] - last_trees + PlantGrowth::kPatchMetres * spot.patchy -
                          PlantGrowth::kSunMetres * spot.sunny - PlantGrowth::kHollowMetres * spot.hollow;
      const float warm = 1 - 0.5F * smoothstep(PlantGrowth::kForestThins, PlantGrowth::kForestEnds, above) -
                         0.5F * smoothstep(PlantGrowth::kGrassThins, PlantGrowth::kGrassEnds, above);
      const float plants = std::min(std::max(wet, 0.0F), warm) *
                           (1 - smoothstep(PlantGrowth::kThinsFromSlope * steepest, steepest, spot.slope)) *
                           (1 - smoothstep(0, PlantGrowth::kBuryingSand, sand[i]));
      const float on_land = lakes[i] > 0 ? 0 : plants;
      return height[i] > sea ? on_land : 0;
    }));
  }
};

}  // namespace

Pass vegetation_pass() { return define_pass<Vegetation>(); }

}  // namespace hogback
