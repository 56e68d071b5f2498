#include "framework/pass.h"

namespace hogback {
namespace {

struct BlurPass {
  static constexpr About kAbout{
      .kind = "blur", .summary = "Blurs a layer.", .method = "", .writes = {}, .bytes_per_cell = 60};

  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&BlurPass::into, {.name = "into", .initial = "height",
          .help = "The layer to write."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass blur_pass() { return define_pass<BlurPass>(); }

}  // namespace hogback
