#pragma once

#include <optional>

#include "flow/router.h"

namespace hogback {

/// How much of a closed basin is silted up before a channel is cut out of it.
struct Silting {
  float share = 0;                   ///< of its depth
  std::optional<float> max_depth{};  ///< of water that is left to drain, in metres
};

/// The surface's heights, changed so that every cell stands above its receiver. `router` must have just
/// routed them. No cut goes below the sea: floors that lie lower are raised instead.
Field drained_heights(const Surface& surface, Router& router, const Silting& silting);

/// The same for one catchment, whose heights it also returns in `scratch(1)`. It uses both arrays. `drained`
/// starts as the surface's heights, and may be them.
float* drain_catchment(const Surface& surface, const Router& router, const Silting& silting, Catchment& river,
                       Field& drained);

}  // namespace hogback
