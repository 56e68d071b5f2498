// A Brownian tree (Witten and Sander 1981), made to grow as rivers do. Lengths are in cells.
#pragma once

#include "passes/rivers/world.h"

namespace hogback {

struct TreeRules {
  float first_radius;  ///< at which a walker is caught, to begin with
  float last_radius;
  bool cell_seeding;  ///< one walker for each square of a coarse grid, and not the same number anywhere
  int walkers;        ///< from each birthplace; the lowest landing is kept
  float coast;        ///< the chance that a shore catches a walker in one step
  float turning;      ///< radians by which noise bends the growth
  float longest_growth;
  double fill;  ///< growth stops once the tree covers this share of the land
  std::uint64_t seed;
};

struct TreeNode {
  float x;
  float y;
  int parent;    ///< an earlier node; -1 on water that was there at the start
  float height;  ///< a first guess
  bool shore = false;
};

struct Tree {
  std::vector<TreeNode> nodes;
  std::size_t roots;              ///< the first so many nodes
  Raster<std::uint32_t> nearest;  ///< the node nearest to each cell of land
};

/// `levels` is as water_levels gives it.
Tree grow_tree(const Grid& grid, const Raster<Water>& waters, const Field& levels, const Field& steepness,
               const TreeRules& rules, const Progress& progress);

}  // namespace hogback
