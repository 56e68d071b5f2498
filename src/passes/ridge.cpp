#include "framework/pass.h"

namespace hogback {
namespace {

struct RidgePass {
  static constexpr About kAbout{
      .kind = "ridge",
      .summary = "Grows a ridge along a line, with spurs and valleys on its flanks.",
      .method = "",
      .writes = {kHeight},
      .bytes_per_cell = 60};

  Waypoints points;
  std::optional<float> height;
  double width;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&RidgePass::points, {.name = "points", .unit = "m", .range = {-1e8, 1e8},
          .help = "Two or more places on the crest. A third number is the crest's height there."}),
      declare(&RidgePass::height, {.name = "height", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of the points that have none. When off, they stand a sixth of `width` above the land."}),
      declare(&RidgePass::width, {.name = "width", .unit = "m", .initial = 1500.0, .range = {0, 1e6}, .slider = {100, 6000},
          .help = "From one foot to the other."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass ridge_pass() { return define_pass<RidgePass>(); }

}  // namespace hogback
