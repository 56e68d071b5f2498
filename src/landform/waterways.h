// Which way drawn rivers flow, and how high they and the lakes stand.
//
// Each system of rivers and lakes is searched from its mouths by Dijkstra's algorithm. Levels then rise
// upstream at the slope of a graded river, whose drained area is guessed from the length above it. The
// terrain's heights are not used.
#pragma once

#include "landform/waters.h"

namespace hogback {

/// The cells of drawn rivers and lakes, each after the one that it drains into.
///
/// Water takes the gentlest way to the sea. So a river that forks, loops or runs from coast to coast gets a
/// divide where two such ways meet. With no way to the sea, it leaves by the map's edge or ends in a lake.
struct Waterways {
  struct Entry {
    std::uint32_t cell;
    int receiver;  ///< the entry downstream; -1 beside the sea, and at the end of a system that has none
    float run;     ///< metres to it; 0 in a lake
  };
  std::vector<Entry> entries;

  Waterways(const Grid& grid, const Raster<Water>& waters, const Field& steepness);
};

/// The height of each cell's water, with the sea at 0, and void on dry land. Drawn rivers are gentler than
/// any stream that grows beside them, which would otherwise leave them perched. A map with no water at all
/// gets one outlet on its edge.
Field water_levels(const Grid& grid, const Raster<Water>& waters, const Field& steepness);

}  // namespace hogback
