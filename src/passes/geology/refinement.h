#pragma once

// The work of `refine`: new samples, filled with the gullies and spurs that the land would have.

#include "core/declare.h"
#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

struct Refinement {
  Varying detail;  ///< on the terrain's own grid
  float creep;
  float fidelity;
  std::uint64_t seed;
};

/// The heights under any dunes, on a finer grid. They mean nothing on water and voids.
Field refined_heights(const Terrain& terrain, Size final_size, const Refinement& plan,
                      const Progress& progress);

}  // namespace hogback
