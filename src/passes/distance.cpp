#include "framework/pass.h"

namespace hogback {
namespace {

struct DistancePass {
  static constexpr About kAbout{.kind = "distance",
                                .summary = "Writes the distance from where a layer is set.",
                                .method = "",
                                .writes = {},
                                .bytes_per_cell = 60};

  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&DistancePass::into, {.name = "into", .initial = "distance",
          .help = "The layer to write."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass distance_pass() { return define_pass<DistancePass>(); }

}  // namespace hogback
