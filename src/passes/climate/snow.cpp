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
    const auto steepest = static_cast<float>(math::tan_degrees(max_slope));
    const auto cover = [steepest, height = terrain.height().data(),
                        rain = Values(terrain.find(kRain), absent_value(kRain)), snow_line = Values(line),
                        broken = fringe](std::size_t i, Exposure::Spot spot) {
      const float cold = (height[i] - snow_line[i]) / broken - 1.2F * spot.sunny + 0.9F * spot.hollow +
                         0.3F * spot.patchy + 0.5F * (std::clamp(rain[i], 0.0F, 3.0F) - 1);
      const float steep = spot.slope / steepest - 0.25F * spot.hollow + 0.08F * spot.patchy;
      return math::smoothstep(-0.2F, 0.2F, cold) * (1 - math::smoothstep(0.8F, 1, steep));
    };
    terrain.set(kSnowCover, exposure.map(cover));
  }
};

}  // namespace

Pass snow_pass() { return define_pass<Snow>(); }

}  // namespace hogback
