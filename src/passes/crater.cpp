#include "framework/pass.h"

namespace hogback {
namespace {

struct CraterPass {
  static constexpr About kAbout{.kind = "crater",
                                .summary = "Sinks a crater with a raised rim and gullied walls.",
                                .method = "",
                                .writes = {kHeight, kProtect},
                                .bytes_per_cell = 60};

  Points at;
  double radius;
  std::optional<float> height;
  std::optional<float> depth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&CraterPass::at, {.name = "at", .unit = "m", .range = {-1e8, 1e8},
          .help = "The middle of each crater, east and south of the north-west corner."}),
      declare(&CraterPass::radius, {.name = "radius", .unit = "m", .initial = 300.0, .range = {0, 1e6}, .slider = {20, 3000},
          .help = "From the middle to the rim."}),
      declare(&CraterPass::height, {.name = "height", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 3000},
          .help = "Of the rim's highest point. When off, the rim follows the land, a tenth of `radius` above it."}),
      declare(&CraterPass::depth, {.name = "depth", .unit = "m", .range = {0, 1e5}, .slider = {5, 1000},
          .help = "From the rim's lowest point to the floor. When off, a quarter of `radius`."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass crater_pass() { return define_pass<CraterPass>(); }

}  // namespace hogback
