#include "core/math.h"
#include "passes/climate/exposure.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Vegetation {
  static constexpr About kAbout{
      .kind = "vegetation",
      .summary = "Writes the layer `vegetation`, from bare ground through grass to forest.",
      .method =
          "Plants follow moisture: the layer `rain`, hollows and slopes that face north. They thin out on "
          "steep ground, on `loose_sand` and toward the tree line. Later erosion takes a fifth as much from "
          "forest as from bare soil.",
      .writes = kVegetation,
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
    const Values damp(moisture);
    const float* height = terrain.height().data();
    const auto steepest = static_cast<float>(math::tan_degrees(max_slope));
    const float sea = terrain.grid().sea_level.value_or(-2 * kMaxHeight);
    const float last_trees = tree_line.value_or(2 * kMaxHeight);
    terrain.set(kVegetation, exposure.map([=](std::size_t i, Exposure::Spot spot) {
      const float wet = damp[i] * std::sqrt(std::max(rain[i], 0.0F)) *
                        (1 + 0.4F * spot.hollow - 0.45F * spot.sunny + 0.16F * spot.patchy);
      const float above = height[i] - last_trees + 90 * spot.patchy - 160 * spot.sunny - 110 * spot.hollow;
      const float warm = 1 - 0.5F * smoothstep(-150, 100, above) - 0.5F * smoothstep(200, 650, above);
      const float plants = std::min(std::max(wet, 0.0F), warm) *
                           (1 - smoothstep(0.7F * steepest, steepest, spot.slope)) *
                           (1 - smoothstep(0, 0.5F, sand[i]));
      const float dry = lakes[i] > 0 ? 0 : plants;
      return height[i] > sea ? dry : 0;
    }));
  }
};

}  // namespace

Pass vegetation_pass() { return define_pass<Vegetation>(); }

}  // namespace hogback
