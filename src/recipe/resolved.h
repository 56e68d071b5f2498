#pragma once

#include <string>

#include "recipe/recipe.h"

namespace hogback {

/// The recipe as TOML with every value spelt out, for a file in `folder`. Running it gives the same land.
std::string resolved_text(const Recipe& recipe, const Path& folder);

}  // namespace hogback
