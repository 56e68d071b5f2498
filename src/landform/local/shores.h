#pragma once

// The sea and lakes: where the world has them, and how the fine ground meets them.

#include "core/terrain.h"
#include "flow/surface.h"
#include "landform/local/tile.h"

namespace hogback::local {

struct BedCover;
struct GroundSettings;
struct World;

/// Standing water. Every field is empty where there is none.
struct StandingWater {
  Field wetness;  ///< over a half under water; its spline gives the shore
  Field level;    ///< of the nearest water, within a few cells of it
  Field depth;    ///< 0 on land
  Field lake;     ///< 1 where that water belongs in `water_depth`, and -1 where the heights hold its surface
};

/// The level of the sea, the lakes of `water_depth`, and those that a survey stores as level ground. Dry
/// cells are void.
Field water_levels(const Terrain& terrain, const Surface& surface);

StandingWater standing_water(Field level, const Field& height, const Field& slope, const Terrain& terrain);

/// 1 around a shore that is a wall, and so has the grid's stairs in it. Empty where there is no such shore.
Field shore_walls(const Field& height, const Field& level, const Grid& grid);

/// Takes those stairs out of the water's outline.
void smooth_outline(const Field& walls, StandingWater& water);

/// Brings the land and the water's bed to the water's level at the shore. Returns the depth of lakes.
Plane meet_shores(const Tile& tile, const World& world, const GroundSettings& settings, BedCover& beds,
                  Plane& height);

}  // namespace hogback::local
