#include "core/math.h"
#include "core/padded.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "framework/pass.h"
#include "landform/slide.h"

namespace hogback {
namespace {

/// Where faces weather back to feed the scree. These were chosen by eye.
struct ThermalTuning {
  /// The sigma, in cells, of the blur on the slope.
  static constexpr double kSlopeBlur = 1.5;
  /// Weathering starts and reaches its full rate at these multiples of the slope of `scree_angle`.
  static constexpr float kStartSlope = 1.3F;
  static constexpr float kFullSlope = 2;
  /// The most metres that a face is lowered for each metre that it retreats.
  static constexpr float kMaxDropPerRetreat = 5;
};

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

  /// The height of the solid rock. It lies under whatever has slid, and under a weathered layer on steep
  /// faces.
  [[nodiscard]] Padded bedrock_of(const Ground& ground, const Field& before) const {
    // The slope is blurred because a crest is level along its top, and would be left as a row of teeth.
    const Field slope = blur(steepness(ground.height, ground.grid), ThermalTuning::kSlopeBlur);
    const auto scree_slope = static_cast<float>(math::tan_degrees(*scree_angle));
    const auto bedrock = [&](std::size_t i) {
      const float skin =
          retreat[i] * std::min(slope[i], ThermalTuning::kMaxDropPerRetreat) *
          steep_share(slope[i], scree_slope, ThermalTuning::kStartSlope, ThermalTuning::kFullSlope);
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
