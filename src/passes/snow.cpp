#include "core/math.h"
#include "framework/pass.h"
#include "landform/exposure.h"

namespace hogback {
namespace {

/// Where snow lies. Shifts of the snow line are in units of `fringe`. The values were chosen by eye.
struct SnowLie {
  /// How far a sunny slope raises the line, and how far a gully and the noise lower it.
  static constexpr float kSunShift = 1.2F;
  static constexpr float kHollowShift = 0.9F;
  static constexpr float kPatchShift = 0.3F;
  /// How far each unit of `rain` above the mean lowers it, and the most rain that counts.
  static constexpr float kRainShift = 0.5F;
  static constexpr float kMostRain = 3.0F;
  /// Half the width of the edge of the cover.
  static constexpr float kBlend = 0.2F;
  /// As shares of the slope of `max_slope`: how much steeper a gully holds snow, how far the noise varies
  /// that, and where snow starts to slide off.
  static constexpr float kHollowGrip = 0.25F;
  static constexpr float kPatchSlope = 0.08F;
  static constexpr float kShedsFrom = 0.8F;
};

struct Snow {
  static constexpr About kAbout{
      .kind = "snow",
      .summary = "Writes the layer `snow_cover`.",
      .method =
          "Snow reaches lower in gullies, on slopes that face north and where `rain` is heavy. It slides off "
          "cliffs and blows off crests. The heights do not change.",
      .reads = {kHeight},
      .reads_if_present = {kRain},
      .writes = {kSnowCover},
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
      const float cold = (height[i] - snow_line[i]) / broken - SnowLie::kSunShift * spot.sunny +
                         SnowLie::kHollowShift * spot.hollow + SnowLie::kPatchShift * spot.patchy +
                         SnowLie::kRainShift * (std::clamp(rain[i], 0.0F, float{SnowLie::kMostRain}) - 1);
      const float steep =
          spot.slope / steepest - SnowLie::kHollowGrip * spot.hollow + SnowLie::kPatchSlope * spot.patchy;
      return math::smoothstep(-SnowLie::kBlend, SnowLie::kBlend, cold) *
             (1 - math::smoothstep(SnowLie::kShedsFrom, 1, steep));
    };
    terrain.set(kSnowCover, exposure.map(cover));
  }
};

}  // namespace

Pass snow_pass() { return define_pass<Snow>(); }

}  // namespace hogback
