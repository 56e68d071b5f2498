#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "framework/pass.h"
#include "landform/slide.h"

namespace hogback {
namespace {

/// Where frost acts. These were chosen by eye.
struct FrostTuning {
  /// Metres above `line` at which frost is at full strength. The help for `line` states this number.
  static constexpr float kFullFrostHeight = 300;
  /// The sigma, in cells, of the blur on the slope.
  static constexpr double kSlopeBlur = 1;
  /// Shattering starts and reaches its full rate at these multiples of the slope of `scree_angle`.
  static constexpr float kStartSlope = 0.8F;
  static constexpr float kFullSlope = 1.4F;
};

struct Frost {
  static constexpr About kAbout{
      .kind = "frost",
      .summary = "Frost shatters cold, bare, steep rock, which slides down into scree.",
      .method =
          "Faces above `line` weather back, less where they are hard or have `vegetation`. What breaks off "
          "slides until it lies at `scree_angle`, so the volume is kept.",
      .takes_work_size = true,
      .bytes_per_cell = 44};

  Varying line;
  Varying retreat;
  float scree_angle;
  int steps;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Frost::line, {.name = "line", .unit = "m", .initial = 0.0, .range = {-1e8, 1e8}, .slider = {0, 4000},
              .help = "The height at which frost begins. It is at full strength 300 m higher."}),
      declare(&Frost::retreat, {.name = "retreat", .unit = "m", .initial = 10.0, .range = {0, 1e4}, .slider = {0, 40},
              .help = "How far the coldest faces weather back."}),
      declare(&Frost::scree_angle, {.name = "scree_angle", .unit = "degrees", .initial = 33.0, .range = {0, 89}, .slider = {25, 40},
              .help = "The slope at which the stones come to rest."}),
      declare(&Frost::steps, {.name = "steps", .initial = 20.0, .range = {0, 1e6}, .slider = {1, 200},
              .help = "More lets the scree run further."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    const auto scree_slope = static_cast<float>(math::tan_degrees(scree_angle));
    // To save memory, this holds each cell's slope and then the height of its solid rock.
    Field solid = blur(steepness(ground.height, ground.grid), FrostTuning::kSlopeBlur);
    for_cells(solid.cells(), [&](std::size_t i) {
      const float cold = math::smoothstep(0, FrostTuning::kFullFrostHeight, ground.height[i] - line[i]);
      const float steep =
          steep_share(solid[i], scree_slope, FrostTuning::kStartSlope, FrostTuning::kFullSlope);
      const float bare = 1 - std::clamp(ground.plants[i], 0.0F, 1.0F);
      solid[i] = ground.height[i] - retreat[i] * cold * steep * bare * wear_rate(ground.hardness_at(i));
    });
    const Padded bedrock(std::exchange(solid, {}), 1, 0);
    context.count("steps", slide(ground, {scree_angle}, &bedrock, steps, context.progress));
  }
};

}  // namespace

Pass frost_pass() { return define_pass<Frost>(); }

}  // namespace hogback
