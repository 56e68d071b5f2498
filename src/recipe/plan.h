#pragma once

// What can be known of a run before it starts, so that a bad one is refused at once.

#include "recipe/recipe.h"

namespace hogback {

/// The grid of a recipe that starts from a plain.
Grid plain_grid(const Start& start);

/// Throws unless each layer is written before it is read. Returns those that can be read at the end.
std::vector<std::string> check_layers(const Recipe& recipe);

/// The layers that go into the output folder.
std::vector<std::string> kept_layers(const Recipe& recipe);

/// The grids that a run goes between.
struct Grids {
  Grid first;                      ///< that the first pass works on
  std::optional<Size> final_size;  ///< that the user asked for, where the recipe starts on another grid
};

/// `given` is the grid of the starting file or the plain.
Grids plan_grids(const Start& start, const Grid& given);

/// Throws if a pass would go past a limit on size or memory. Returns the size of the result.
Size check_size(const Recipe& recipe, const Grids& grids);

}  // namespace hogback
