#include "flow/drain.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// These return a height a float or two above or below `value`. The step is at least 1e-9, because near 0
/// floats are too close together to give a usable slope.
float above(float value) { return value + std::max(std::abs(value) * 0x1p-23F, 1e-9F); }
float below(float value) { return -above(-value); }

}  // namespace

float* drain_catchment(const Surface& surface, const Router& router, const Silting& silting, Catchment& river,
                       Field& drained) {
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
    Catchment::Run ground;
    Catchment::Run lake;
    for (std::size_t k = begin; k < end; ++k) {
      ground[k - begin] = drained[river.cell(k)];
      lake[k - begin] = router.lake_level(river.cell(k));
    }
    for (std::size_t k = begin; k < end; ++k) floor[k] = above(floor[river.receiver(k)]);
    wide_loop(begin, end, [=, &ground, &lake, share = silting.share](std::size_t k) {
      const float depth = std::max(lake[k - begin] - ground[k - begin], 0.0F);
      level[k] = std::max(ground[k - begin] + std::max(depth * share, depth - deepest), floor[k]);
    });
    for (std::size_t k = begin; k < end; ++k) {
      if (level[k] != ground[k - begin]) drained[river.cell(k)] = level[k];
    }
  });
  river.downstream([&](std::size_t k) {
    const std::size_t next = river.receiver(k);
    if (level[next] >= level[k])
      drained[river.cell(next)] = level[next] = std::max(below(level[k]), floor[next]);
  });
  return level;
}

Field drained_heights(const Surface& surface, Router& router, const Silting& silting) {
  Field drained = surface.height;
  router.for_catchments([&](Catchment& river) { drain_catchment(surface, router, silting, river, drained); });
  return drained;
}

}  // namespace hogback
