#pragma once

#include <string>

namespace hogback {

/// A JSON Schema (draft 7) of recipes, made from the declarations, for editors to complete and check with.
std::string recipe_schema();

}  // namespace hogback
