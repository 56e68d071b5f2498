#include "framework/pass.h"

namespace hogback {
namespace {

struct RegionPass {
  static constexpr About kAbout{.kind = "region",
                                .summary = "Writes a mask from an outline, circles or a gradient.",
                                .method = "",
                                .writes = {},
                                .bytes_per_cell = 60};

  std::optional<Points> outline;
  double soft;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&RegionPass::outline, {.name = "outline", .unit = "m", .range = {-1e8, 1e8},
          .help = "Three or more corners, east and south of the north-west corner of the map."}),
      declare(&RegionPass::soft, {.name = "soft", .unit = "m", .initial = 0.0, .range = {0, 1e7}, .slider = {0, 1000},
          .help = "The width of a smooth edge."}),
      declare(&RegionPass::into, {.name = "into", .initial = "region",
          .help = "The layer to write."})};
  // clang-format on

  void run(Terrain& /*terrain*/, PassContext& /*context*/) const {
    throw InputError("this pass is not built yet");
  }
};

}  // namespace

Pass region_pass() { return define_pass<RegionPass>(); }

}  // namespace hogback
