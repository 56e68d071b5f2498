#include "framework/pass.h"

namespace hogback {
namespace {

struct CurvePass {
  static constexpr About kAbout{.kind = "curve",
                                .summary = "Maps a layer's values through a curve.",
                                .method = "",
                                .writes = {},
                                .bytes_per_cell = 60};

  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&CurvePass::into, {.name = "into", .initial = "height",
          .help = "The layer to write."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass curve_pass() { return define_pass<CurvePass>(); }

}  // namespace hogback
