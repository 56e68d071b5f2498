#include "flow/drain.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// Just above or below `value`: a float or two away, but further near 0, where floats make no slope.
float above(float value) { return value + std::max(std::abs(value) * 0x1p-23F, 1e-9F); }
float below(float value) { return -above(-value); }

}  // namespace

float* drained_levels(const Surface& surface, const Router& router, const Silting& silting,
                      Catchment& river) {
  const auto& sea = surface.grid.sea_level;
  const float lowest_rim = sea ? above(*sea) : -2 * kMaxHeight;
  float* floor = river.scratch(0);  // the least height from which an entry can still drain
  float* level = river.scratch(1);
  for (std::size_t k = 0; k < river.outlets(); ++k) {
    level[k] = surface.height[river.cell(k)];
    floor[k] = surface.sites[river.cell(k)] == Site::rim ? lowest_rim : level[k];
  }
  const float deepest = silting.max_depth.value_or(std::numeric_limits<float>::infinity());
  river.upstream_runs([&](std::size_t begin, std::size_t end) {
    Catchment::Run lake;
    for (std::size_t k = begin; k < end; ++k) level[k] = surface.height[river.cell(k)];
    for (std::size_t k = begin; k < end; ++k) lake[k - begin] = router.lake_level(river.cell(k));
    for (std::size_t k = begin; k < end; ++k) floor[k] = above(floor[river.receiver(k)]);
    wide_loop(begin, end, [=, &lake, share = silting.share](std::size_t k) {
      const float depth = std::max(lake[k - begin] - level[k], 0.0F);
      level[k] = std::max(level[k] + std::max(depth * share, depth - deepest), floor[k]);
    });
  });
  river.downstream([&](std::size_t k) {
    const std::size_t next = river.receiver(k);
    if (level[next] >= level[k]) level[next] = std::max(below(level[k]), floor[next]);
  });
  return level;
}

Field drained_heights(const Surface& surface, Router& router, const Silting& silting) {
  Field drained = surface.height;
  router.for_catchments([&](Catchment& river) {
    const float* level = drained_levels(surface, router, silting, river);
    river.for_entries([&](std::size_t k) { drained[river.cell(k)] = level[k]; });
  });
  return drained;
}

}  // namespace hogback
