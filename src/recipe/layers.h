#pragma once

// Which layers a recipe makes, from the declarations of its passes.

#include "recipe/recipe.h"

namespace hogback {

/// Throws unless each layer is written before it is read. Returns those that can be read at the end.
std::vector<std::string> check_layers(const Recipe& recipe);

/// The layers that go into the output folder.
std::vector<std::string> kept_layers(const Recipe& recipe);

/// Notes on those of `layers` that are derived from heights which a later pass changes. Each names the
/// layers, that pass and the cure.
std::vector<std::string> stale_layer_notes(const Recipe& recipe, const std::vector<std::string>& layers);

}  // namespace hogback
