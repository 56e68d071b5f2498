#pragma once

// The solver of `valleys`: cuts valleys at every scale by running `dissect` on ever finer grids.
//
// Each level moves the land toward the steady-state slope, S ∝ A^-0.45. Only the change in height passes from
// one level to the next, so the land's own detail is intact when a level reaches it. The result never rises
// above the original summit. This shapes the land directly: it has no time scale, and conserves no sediment.

#include "core/progress.h"
#include "landform/ground.h"

namespace hogback {

struct ValleySettings {
  int coarsest;      ///< samples along the longer side of the first level
  float youth;       ///< at 1 new valleys are laid out; at 0 the land keeps its own and gains only gullies
  float ruggedness;  ///< multiplies the steepness of all new slopes
  float steepest;    ///< rise over run; it is raised for land that is already steep
  float silt;        ///< the share of a closed basin's depth that is filled and not breached
  std::uint64_t seed;
  bool robust;  ///< whether old land on a small grid gets shallower gullies, as each is a large share of its
                ///< map
};

void cut_valleys(Ground& ground, const ValleySettings& settings, const Progress& progress);

}  // namespace hogback
