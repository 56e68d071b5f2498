// A river network grown as a Brownian tree (Witten and Sander 1981).
//
// Walkers wander over the land until they come within a radius of the water, which then grows toward them.
// The radius shrinks in stages, so trunks form before twigs. Each walker depends on those before it, so the
// growth runs on one thread. Lengths are in cells.
#pragma once

#include "landform/waters.h"

namespace hogback {

struct TreeRules {
  float first_radius;    ///< the distance from water at which a walker is caught, in the first stage
  float last_radius;     ///< the same in the last stage
  bool cell_seeding;     ///< starts walkers in every square of a coarse grid, and not in random squares
  int walkers;           ///< from each birthplace; the lowest landing is kept
  float coast;           ///< the chance that a shore catches a walker in one step
  float turning;         ///< radians by which noise bends the growth
  float longest_growth;  ///< the most cells that one walker adds
  double fill;           ///< growth stops once the tree covers this share of the land
  std::uint64_t seed;
};

struct TreeNode {
  float x;
  float y;
  int parent;          ///< an earlier node; -1 on water that was there at the start
  float height;        ///< a first guess, in metres
  bool shore = false;  ///< it is on a sea or a lake
};

struct Tree {
  std::vector<TreeNode> nodes;
  std::size_t roots;              ///< the number of nodes, at the front, that have no parent
  Raster<std::uint32_t> nearest;  ///< the node nearest to each cell of land
};

/// `levels` is as water_levels gives it.
Tree grow_tree(const Grid& grid, const Raster<Water>& waters, const Field& levels, const Field& steepness,
               const TreeRules& rules, const Progress& progress);

}  // namespace hogback
