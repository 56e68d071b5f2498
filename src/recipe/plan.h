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

/// The grid that the first pass works on, for the one that the user asked for.
Grid first_grid(const Start& start, const Grid& final_grid);

/// Throws if a pass would go past a limit on size or memory. Returns the size of the result.
Size check_size(const Recipe& recipe, const Grid& final_grid);

}  // namespace hogback
