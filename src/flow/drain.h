#pragma once

#include <optional>

#include "flow/router.h"

namespace hogback {

/// How far a closed depression is filled with sediment before a channel is cut (breached) out of it.
struct Silting {
  float share = 0;                   ///< the share of its depth that is filled
  std::optional<float> max_depth{};  ///< metres; a depression is filled until it is no deeper than this
};

/// Removes depressions: returns the surface's heights, filled and breached so that every cell stands above
/// its receiver. `router` must have just routed those heights. No cut goes below sea level; floors that lie
/// lower are raised instead.
Field drained_heights(const Surface& surface, Router& router, const Silting& silting);

/// Does the work of drained_heights for one catchment. `drained` must start equal to the surface's heights,
/// and may be that same field. Both of the catchment's scratch arrays are overwritten, and the returned one,
/// `scratch(1)`, holds the new height of each entry.
float* drain_catchment(const Surface& surface, const Router& router, const Silting& silting, Catchment& river,
                       Field& drained);

}  // namespace hogback
