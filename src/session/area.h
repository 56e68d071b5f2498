#pragma once

// A rectangle that the user has dragged, to export just that part.

#include "recipe/recipe.h"
#include "run/cache.h"

namespace hogback::session {

/// The recipe for a rectangle of its map, which is given by two corners in metres, with `side` samples along
/// its longer side. Throws an InputError if the recipe cannot be built so.
Recipe recipe_of_area(const Recipe& recipe, Point north_west, Point south_east, int side, StepCache& cache);

}  // namespace hogback::session
