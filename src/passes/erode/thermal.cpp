#include "core/math.h"
#include "core/padded.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "passes/erode/slide.h"
#include "passes/pass.h"

namespace hogback {
namespace {

struct Thermal {
  static constexpr About kAbout{
      .kind = "thermal",
      .summary = "Ground steeper than an angle crumbles and slides down into scree.",
      .method =
          "After Musgrave, Kolb and Mace (1989), but driven by the true slope, so that heaps are round. "
          "What one cell loses its neighbour gains, and nothing leaves the map. Levelling a slope L cells "
          "long takes about L² steps; the pass ends early once nothing moves.",
      .takes_work_size = true,
      .bytes_per_cell = 40};

  Varying angle;
  int steps;
  std::optional<float> scree_angle;
  Varying retreat;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Thermal::angle, {.name = "angle", .unit = "degrees", .initial = 35.0, .range = {0, 89}, .slider = {20, 70},
          .help = "The steepest slope that stands."}),
      declare(&Thermal::steps, {.name = "steps", .initial = 50.0, .range = {0, 1e6}, .slider = {1, 500},
          .help = "A few soften the sharpest cliffs; many bury them in scree."}),
      declare(&Thermal::scree_angle, {.name = "scree_angle", .unit = "degrees", .range = {0, 89}, .slider = {25, 45},
          .help = "What has broken off then slides on to this gentler slope, so that cliffs stand above aprons."}),
      declare(&Thermal::retreat, {.name = "retreat", .unit = "m", .initial = 0.0, .range = {0, 1e4}, .slider = {0, 5},
          .help = "With `scree_angle`, how far every steep face weathers back to feed the aprons."})};
  // clang-format on

  /// The ground under the loose stuff: less what has slid, and less a weathered skin on the steep.
  [[nodiscard]] Padded bedrock_of(const Ground& ground, const Field& before) const {
    // Blurred, or a crest, which is level along its very top, would be left as a row of teeth.
    const Field slope = blur(steepness(ground.height, ground.grid), 1.5);
    const auto rest = static_cast<float>(math::tan_degrees(*scree_angle));
    const auto bedrock = [&](std::size_t i) {
      const float skin =
          retreat[i] * std::min(slope[i], 5.0F) * math::smoothstep(1.3F * rest, 2 * rest + 0.01F, slope[i]);
      return std::min(before[i], ground.height[i]) - skin;
    };
    return {map_cells(ground.grid.size, bedrock), 1, 0};
  }

  void run(Ground& ground, PassContext& context) const {
    const Field before = scree_angle ? ground.height : Field();
    int taken = slide(ground, angle, nullptr, steps, context.progress.part(0, scree_angle ? 0.5 : 1));
    if (scree_angle) {
      const Padded bedrock = bedrock_of(ground, before);
      taken += slide(ground, {*scree_angle}, &bedrock, steps, context.progress.part(0.5, 1));
    }
    context.count("steps", taken);
  }
};

}  // namespace

Pass thermal_pass() { return define_pass<Thermal>(); }

}  // namespace hogback
