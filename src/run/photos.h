#pragma once

// The photos that a recipe bakes into its colour. Views show them in finer detail than the vertices hold.

#include "mesh/tile.h"
#include "recipe/recipe.h"

namespace hogback {

/// The photos that show on the finished land.
std::vector<MaterialPhoto> shown_photos(const Recipe& recipe);

/// Reads those photos, without running the recipe.
Tiles read_tiles(Recipe recipe, const Files& files);

}  // namespace hogback
