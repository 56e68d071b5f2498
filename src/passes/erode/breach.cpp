#include "flow/router.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The next float beyond `value`, or further near 0, where floats are too fine to make a slope.
float nudged(float value, float toward) {
  const float next = std::nextafter(value, toward);
  return std::abs(next - value) < 1e-9F ? value + (toward > value ? 1e-9F : -1e-9F) : next;
}

struct Breach {
  static constexpr About kAbout{
      .kind = "breach",
      .summary = "Cuts a channel out of each closed basin, so that all water runs off.",
      .method = "Each basin is cut from its pit through its lowest pass, along the way that water would take. "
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

  void drain(const Ground& ground, const Router& router, Catchment& river, Field& drained) const {
    float* floor = river.scratch(0);  // the least height from which an entry can still drain
    float* level = river.scratch(1);
    for (std::size_t k = 0; k < river.outlets(); ++k) {
      const std::size_t cell = river.cell(k);
      const auto& sea = ground.grid.sea_level;
      level[k] = ground.height[cell];
      floor[k] = ground.sites[cell] != Site::rim ? level[k] : sea ? nudged(*sea, kMaxHeight) : -2 * kMaxHeight;
    }
    for (std::size_t k = river.outlets(); k < river.size(); ++k) {
      const std::size_t cell = river.cell(k);
      const float depth = std::max(router.lake_level(cell) - ground.height[cell], 0.0F);
      const float silt = std::max(depth * fill, depth - max_depth.value_or(depth));
      floor[k] = nudged(floor[river.receiver(k)], kMaxHeight);
      level[k] = std::max(ground.height[cell] + silt, floor[k]);
    }
    for (std::size_t k = river.size(); k-- > river.outlets();) {
      const std::size_t below = river.receiver(k);
      if (level[below] >= level[k]) level[below] = std::max(nudged(level[k], -2 * kMaxHeight), floor[below]);
    }
    for (std::size_t k = 0; k < river.size(); ++k) drained[river.cell(k)] = level[k];
  }

  void run(Ground& ground, PassContext& context) const {
    Router router(ground, context.progress);
    router.route();
    Field drained = ground.height;
    router.for_catchments([&](Catchment& river) { drain(ground, router, river, drained); });
    ground.blend_toward(drained);
    context.count("pits", static_cast<double>(router.pits()));
  }
};

}  // namespace

Pass breach_pass() { return define_pass<Breach>(); }

}  // namespace hogback
