#pragma once

#include "recipe/recipe.h"

namespace hogback {

/// The recipe as it runs. A step whose `repeat` is on takes each key that it leaves unset from the last
/// running step of its kind before it. A key is unset at its default, and a required file where it names the
/// recipe's first input. Optional files are not read again, as the terrain already holds what they gave.
Recipe with_repeated_settings(Recipe recipe);

}  // namespace hogback
