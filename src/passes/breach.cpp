#include "flow/drain.h"
#include "framework/pass.h"

namespace hogback {
namespace {

struct Breach {
  static constexpr About kAbout{
      .kind = "breach",
      .summary = "Cuts a channel out of each closed basin, so that all water runs off.",
      .method =
          "Each basin is cut from its pit through its lowest saddle, along the way that water would take. "
          "Afterwards every cell has a lower neighbour, unless it is an outlet. Floors below the sea are "
          "raised to it, as no cut could drain them.",
      .bytes_per_cell = 44};

  float fill;
  std::optional<float> max_depth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Breach::fill, {.name = "fill", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "The share of each basin's depth that is silted up first, which makes the cut shallower."}),
      declare(&Breach::max_depth, {.name = "max_depth", .unit = "m", .range = {0, 1e5}, .slider = {0, 100},
          .help = "Deeper basins are silted up to this depth first, so that no cut is deeper."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    Router router(ground, context.progress);
    router.route();
    ground.blend_toward(drained_heights(ground, router, {fill, max_depth}));
    context.count("pits", static_cast<double>(router.pits()));
  }
};

}  // namespace

Pass breach_pass() { return define_pass<Breach>(); }

}  // namespace hogback
