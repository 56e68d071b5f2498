#pragma once

#include <string_view>

#include "recipe/recipe.h"

namespace hogback {

/// Reads and checks TOML. Errors start with `source` and the line. Files are found from `folder`.
Recipe parse_recipe(std::string_view bytes, const std::string& source, const Path& folder);

}  // namespace hogback
