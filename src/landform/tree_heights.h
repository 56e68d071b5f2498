// A first sketch of the land around a grown river tree.
//
// Each river gets the slope of a graded stream, from the area that lies nearest to it and to its branches.
// Hills then rise from the rivers, by Dijkstra's algorithm. The sketch has creases along the grid's eight
// directions, and is meant as a start for landform/settle.h.
#pragma once

#include "landform/river_tree.h"

namespace hogback {

/// Gives each node the height of a river that drains the land nearest to it and to the nodes above. `levels`
/// is as water_levels gives it.
void grade_tree(Tree& tree, const Grid& grid, const Field& levels, const Field& steepness);

/// The lowest surface that rises from every river at the slope of its hills. Rising from the nearest river
/// alone would leave a cliff on every divide.
Field hills_between(const Tree& tree, const Grid& grid, const Field& levels, const Field& steepness);

/// When each cell joined the tree, up to 1 for the last. It is 0 off the tree, and just above 0 on drawn
/// rivers.
Field growth_order(const Tree& tree, const Raster<Water>& waters);

}  // namespace hogback
