#include "framework/pass.h"

namespace hogback {
namespace {

struct RiverPass {
  static constexpr About kAbout{.kind = "river",
                                .summary =
                                    "Runs a river along a line. It always falls, cuts a gorge where it must, "
                                    "and gathers its side streams.",
                                .method = "",
                                .writes = {kHeight, kRiverBed, kRiverDepth},
                                .bytes_per_cell = 60};

  Waypoints points;
  float width;
  std::optional<float> floodplain;
  float wander;
  double bank_angle;
  std::optional<double> reach;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&RiverPass::points, {.name = "points", .unit = "m", .range = {-1e8, 1e8},
          .help = "Two or more places, from the source to the mouth. A third number is the height of the bed."}),
      declare(&RiverPass::width, {.name = "width", .unit = "m", .initial = 15.0, .range = {0.1, 1e4}, .slider = {2, 100},
          .help = "Of its bed."}),
      declare(&RiverPass::floodplain, {.name = "floodplain", .unit = "m", .range = {0, 1e5}, .slider = {0, 1000},
          .help = "The width of the level floor on gentle reaches. When off, eight times `width`."}),
      declare(&RiverPass::wander, {.name = "wander", .initial = 0.6, .range = {0, 1}, .slider = {0, 1},
          .help = "How far it strays between its points, to follow low ground and to wind."}),
      declare(&RiverPass::bank_angle, {.name = "bank_angle", .unit = "degrees", .initial = 38.0, .range = {1, 85}, .slider = {20, 70},
          .help = "About how steep the walls of a gorge are."}),
      declare(&RiverPass::reach, {.name = "reach", .unit = "m", .range = {0, 1e6}, .slider = {50, 3000},
          .help = "How far from it the land may change. When off, as far as its slopes need."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass river_pass() { return define_pass<RiverPass>(); }

}  // namespace hogback
