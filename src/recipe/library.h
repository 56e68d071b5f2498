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

/// The file that a user's word for a recipe names, or nothing for a built-in recipe. Throws an InputError for
/// a word that can be neither.
std::optional<Path> recipe_file(const std::string& name_or_path);

/// A built-in recipe by its name, or else a recipe file.
Recipe load_recipe(const std::string& name_or_path);

/// A built-in recipe's name, a path, or TOML whose files are found from the working folder.
Recipe recipe_from(const std::string& text);

}  // namespace hogback
