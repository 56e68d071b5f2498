#pragma once

#include "core/progress.h"
#include "core/terrain.h"
#include "flow/surface.h"

namespace hogback {

/// The height of standing water on each sample: the sea, and the lakes of `water_depth`. Void where it is
/// dry.
Field water_surface(const Terrain& terrain);

/// Whether the terrain has the layers that the pass `ground` writes. One alone may be a user's own.
bool has_ground_layers(const Terrain& terrain);

/// Whether the layer `river_depth` comes from `ground` or a placed river.
bool has_running_water(const Terrain& terrain);

/// The depth of lakes and of running water together, for pictures and meshes. Null where there is neither.
Terrain::Layer shown_water_depth(const Terrain& terrain);

/// As water_surface, with running water too.
Field shown_water_surface(const Terrain& terrain);

/// Makes the surface on which rivers are traced. They continue through a lake that overflows, and end in one
/// that does not.
Surface river_surface(const Terrain& terrain, const Progress& progress);

/// The highest water on the four corners of the cell south-east of a sample, or void.
float water_in_cell(const Field& surface, int x, int y);

}  // namespace hogback
