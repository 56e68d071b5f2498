#include "flow/drain.h"

namespace hogback {
namespace {

/// Just above or below `value`: a float or two away, but further near 0, where floats make no slope.
float above(float value) { return value + std::max(std::abs(value) * 0x1p-23F, 1e-9F); }
float below(float value) { return -above(-value); }

}  // namespace

Field drained_heights(const Surface& surface, Router& router, const Silting& silting) {
  const auto& sea = surface.grid.sea_level;
  const float lowest_rim = sea ? above(*sea) : -2 * kMaxHeight;
  Field drained = surface.height;
  router.for_catchments([&](Catchment& river) {
    float* floor = river.scratch(0);  // the least height from which an entry can still drain
    float* level = river.scratch(1);
    for (std::size_t k = 0; k < river.outlets(); ++k) {
      level[k] = drained[river.cell(k)];
      floor[k] = surface.sites[river.cell(k)] == Site::rim ? lowest_rim : level[k];
    }
    for (std::size_t k = river.outlets(); k < river.size(); ++k) {
      const float height = drained[river.cell(k)];
      const float depth = std::max(router.lake_level(river.cell(k)) - height, 0.0F);
      const float silt = std::max(depth * silting.share, depth - silting.max_depth.value_or(depth));
      floor[k] = above(floor[river.receiver(k)]);
      level[k] = std::max(height + silt, floor[k]);
    }
    for (std::size_t k = river.size(); k-- > river.outlets();) {
      const std::size_t next = river.receiver(k);
      if (level[next] >= level[k]) level[next] = std::max(below(level[k]), floor[next]);
    }
    for (std::size_t k = 0; k < river.size(); ++k) drained[river.cell(k)] = level[k];
  });
  return drained;
}

}  // namespace hogback
