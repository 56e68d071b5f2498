#pragma once

// The photos that a recipe bakes into its colour. Views show them in finer detail than the vertices hold.

#include "mesh/tile.h"
#include "recipe/runner.h"

namespace hogback {

/// The pass whose photos show on the finished land, or null.
const Step* colouring_step(const Recipe& recipe);

Tiles photo_tiles(const Recipe& recipe, const Inputs& inputs);

/// The same without a run.
Tiles read_tiles(Recipe recipe);

}  // namespace hogback
