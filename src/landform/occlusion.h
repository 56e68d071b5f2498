// Ambient occlusion of a heightmap, by a search for the horizon.
//
// Each cell looks along twelve bearings, at distances that grow geometrically, and averages the sines of the
// horizons' elevations. A thin, distant ridge can fall between two samples, and nothing beyond the map hides
// the sky.
#pragma once

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

/// The share of the sky that land within `reach` metres hides from level ground at each cell. `height` must
/// have no voids.
Field hidden_sky(const Field& height, const Grid& grid, double reach, const Progress& progress);

/// How many cells away land can change `hidden_sky` with that `reach`.
int horizon_cells(const Grid& grid, double reach);

}  // namespace hogback
