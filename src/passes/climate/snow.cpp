#include "core/math.h"
#include "passes/climate/exposure.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Snow {
  static constexpr About kAbout{
      .kind = "snow",
      .summary = "Writes the layer `snow_cover`.",
      .method =
          "Snow reaches lower in gullies, on slopes that face north and where `rain` is heavy. It slides off "
          "cliffs and blows off crests. The heights do not change.",
      .writes = kSnowCover,
      .bytes_per_cell = 20};

  Varying line;
  float fringe;
  double max_slope;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Snow::line, {.name = "line", .unit = "m", .initial = 2500.0, .range = {-1e8, 1e8}, .slider = {0, 5000},
              .help = "The height at which half of the level ground is covered."}),
      declare(&Snow::fringe, {.name = "fringe", .unit = "m", .initial = 300.0, .range = {0.001, 1e5}, .slider = {10, 800},
              .help = "How far above and below that the cover is broken."}),
      declare(&Snow::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 50.0, .range = {1, 89}, .slider = {30, 70},
              .help = "Steeper ground sheds it."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Exposure exposure(terrain, context.seed, context.progress);
    const Varying rain = layer_or(terrain, kRain, 1);
    const Field& height = terrain.height();
    const auto steepest = static_cast<float>(math::tan_degrees(max_slope));
    terrain.set(kSnowCover, map_points(terrain.size(), [&](int x, int y) {
                  const std::size_t i = height.index(x, y);
                  const Exposure::Spot spot = exposure.at(x, y);
                  const float cold = (height[i] - line[i]) / fringe - 1.2F * spot.sunny + 0.9F * spot.hollow +
                                     0.3F * spot.patchy + 0.5F * (std::clamp(rain[i], 0.0F, 3.0F) - 1);
                  const float steep = spot.slope / steepest - 0.25F * spot.hollow + 0.08F * spot.patchy;
                  return math::smoothstep(-0.2F, 0.2F, cold) * (1 - math::smoothstep(0.8F, 1, steep));
                }));
  }
};

}  // namespace

Pass snow_pass() { return define_pass<Snow>(); }

}  // namespace hogback
