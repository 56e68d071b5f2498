#pragma once

// Tells smooth soil from rock and badlands, by how sharply the land bends at its own cell size.

#include "core/grid.h"
#include "core/raster.h"

namespace hogback {

/// How far each cell stands above its surroundings, over their width: positive on a crest, and negative in a
/// valley. `sigma` is the blur that gives those surroundings, in cells.
Field convexity_of(const Field& height, const Grid& grid, double sigma = 1);

/// From 0 on smooth soil to 1 on the most rugged land. The heights have no voids.
Field measure_ruggedness(const Field& height, const Grid& grid);

}  // namespace hogback
