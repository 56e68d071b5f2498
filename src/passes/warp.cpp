#include "framework/pass.h"

namespace hogback {
namespace {

struct WarpPass {
  static constexpr About kAbout{.kind = "warp",
                                .summary = "Bends a layer with noise.",
                                .method = "",
                                .writes = {},
                                .bytes_per_cell = 60};

  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&WarpPass::into, {.name = "into", .initial = "height",
          .help = "The layer to write."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass warp_pass() { return define_pass<WarpPass>(); }

}  // namespace hogback
