#pragma once

// The solver of `refine`: adds samples, and fills them with the gullies and spurs that the land would have.
//
// At each doubling the land is enlarged, `dissect` cuts gullies at the land's own steepness, and most of what
// that changes at the original resolution is corrected. The new detail is plausible, not a recovery of the
// true ground. The result drains, except for large, deep hollows.

#include "core/progress.h"
#include "core/terrain.h"
#include "core/varying.h"

namespace hogback {

struct Refinement {
  Varying detail;  ///< multiplies the depth of new gullies; a layer has the terrain's own size
  float creep;     ///< how far new ridges are rounded, from 0 to 1
  float fidelity;  ///< the share of the error against the original heights that each level corrects
  std::uint64_t seed;
  bool robust;  ///< keeps level water level, and the effects of a pit or a bad sample local
};

/// The heights under any dunes at `final_size`, which must be larger than the terrain. The values on water
/// and voids are meaningless.
Field refined_heights(const Terrain& terrain, Size final_size, const Refinement& settings,
                      const Progress& progress);

}  // namespace hogback
