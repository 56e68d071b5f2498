#pragma once

// Estimates whether land has been shaped by running water.
//
// Real land holds almost no water in closed basins, and has detail at every scale. Noise and sketches fail
// one or both of these tests, and the youth is the worse of the two results. This is a heuristic, which is
// why `valleys` lets the user give the youth instead.

#include "core/progress.h"
#include "flow/surface.h"

namespace hogback {

/// From 1 for land that water has never shaped, to 0 for land that already has its valleys. It follows
/// from the heights alone. Both tests count cells and not metres, so a few hollows or bad samples cannot sway
/// it. Both are lenient with land that has a grain, such as gullies that run down its slopes, and strict with
/// land that has none, as noise on a dome holds little water.
float measure_youth_robustly(const Surface& surface, const Progress& progress);

/// The measure that recipes without `robust` depend on. It compares mean depths and slopes, and is more
/// lenient with land that has a coordinate system.
float measure_youth(const Surface& surface, const Progress& progress);

/// Metres of water on each cell when every closed basin is full.
Field ponded_depths(const Surface& surface, const Progress& progress);

}  // namespace hogback
