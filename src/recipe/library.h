#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recipe/recipe.h"

namespace hogback {

struct BuiltInRecipe {
  std::string_view name;
  std::string_view text;
};

const std::vector<BuiltInRecipe>& built_in_recipes();

/// Throws an InputError that suggests the nearest name.
const BuiltInRecipe& find_built_in(std::string_view name);

/// A built-in recipe by its name, or else a recipe file.
Recipe load_recipe(const std::string& name_or_path);

}  // namespace hogback
