#include "framework/pass.h"

namespace hogback {
namespace {

struct RoadPass {
  static constexpr About kAbout{.kind = "road",
                                .summary = "Finds a road between points, within a grade, and builds it.",
                                .method = "",
                                .writes = {kHeight, kRoad, kProtect},
                                .bytes_per_cell = 60};

  Waypoints points;
  float width;
  double max_slope;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&RoadPass::points, {.name = "points", .unit = "m", .range = {-1e8, 1e8},
          .help = "Two or more places that it joins. A third number is the road's height there."}),
      declare(&RoadPass::width, {.name = "width", .unit = "m", .initial = 6.0, .range = {0.1, 1e3}, .slider = {2, 30},
          .help = "Of its surface."}),
      declare(&RoadPass::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 7.0, .range = {0.1, 45}, .slider = {2, 15},
          .help = "The steepest that it climbs."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass road_pass() { return define_pass<RoadPass>(); }

}  // namespace hogback
