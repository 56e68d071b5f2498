#pragma once

// The land around one leg of a road, on the square lattice that the search steps over.

#include "landform/placed/road_site.h"

namespace hogback {

struct RoadNode {
  float toll = 0;       ///< what a metre of road costs here besides its length, in metres of level road
  float stiffness = 1;  ///< how many times the usual it costs to move the ground
  bool open = false;
  bool near_barrier = false;
};

/// The nodes are fixed to the map, so that moving a point a little leaves most of the road where it was.
struct RoadLattice {
  /// Covers all that is within `rules.stray()` of the leg, with about `budget` nodes or fewer. The road so
  /// far, `earlier`, is dear to run along.
  RoadLattice(const RoadSite& site, const RoadRules& rules, Point from, Point to, const Points& earlier,
              double budget);

  double spacing;
  MapFrame frame{};
  Field ground;
  Raster<RoadNode> nodes;
};

}  // namespace hogback
