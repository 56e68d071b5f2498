#include "framework/pass.h"

namespace hogback {
namespace {

struct PeakPass {
  static constexpr About kAbout{.kind = "peak",
                                .summary = "Grows a mountain whose summit is at a given place and height.",
                                .method = "",
                                .writes = {kHeight},
                                .bytes_per_cell = 60};

  Points at;
  float height;
  double radius;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&PeakPass::at, {.name = "at", .unit = "m", .range = {-1e8, 1e8},
          .help = "Each summit, east and south of the north-west corner."}),
      declare(&PeakPass::height, {.name = "height", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of the summit, above the datum."}),
      declare(&PeakPass::radius, {.name = "radius", .unit = "m", .initial = 1200.0, .range = {0, 1e6}, .slider = {100, 5000},
          .help = "From the summit to the foot of the mountain."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass peak_pass() { return define_pass<PeakPass>(); }

}  // namespace hogback
