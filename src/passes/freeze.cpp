#include "framework/pass.h"

namespace hogback {
namespace {

struct FreezePass {
  static constexpr About kAbout{.kind = "freeze",
                                .summary = "Keeps an earlier run's land and layers outside an outline.",
                                .method = "",
                                .writes = {kHeight},
                                .bytes_per_cell = 60};

  RunName file;
  Points outline;
  std::optional<double> soft;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&FreezePass::file, {.name = "file",
          .help = "The folder of the earlier run, or a name from the recipe's [inputs]."}),
      declare(&FreezePass::outline, {.name = "outline", .unit = "m", .range = {-1e8, 1e8},
          .help = "The corners of the area that takes the new land."}),
      declare(&FreezePass::soft, {.name = "soft", .unit = "m", .range = {0, 1e7}, .slider = {0, 2000},
          .help = "The width of the blend, inside the outline. When off, a sixth of the outline's own width."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass freeze_pass() { return define_pass<FreezePass>(); }

}  // namespace hogback
