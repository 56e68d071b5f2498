#include "recipe/library.h"

#include <fmt/format.h>

#include "disk/file.h"
#include "io/file_kinds.h"
#include "recipe/parse.h"

namespace hogback {
namespace {

const BuiltInRecipe* built_in_or_null(std::string_view name) {
  for (const BuiltInRecipe& recipe : built_in_recipes()) {
    if (recipe.name == name) return &recipe;
  }
  return nullptr;
}

}  // namespace

const std::vector<BuiltInRecipe>& built_in_recipes() {
  static const std::vector<BuiltInRecipe> recipes{
#include "built_in_recipes.inc"
  };
  return recipes;
}

const BuiltInRecipe& find_built_in(std::string_view name) {
  if (const BuiltInRecipe* recipe = built_in_or_null(name)) return *recipe;
  std::vector<std::string> names;
  for (const BuiltInRecipe& recipe : built_in_recipes()) names.emplace_back(recipe.name);
  throw InputError(fmt::format("there is no built-in recipe '{}'; {}", name, suggest(name, names)));
}

std::optional<Path> recipe_file(const std::string& name_or_path) {
  const Path path = name_or_path;
  std::error_code ignored;
  const bool there = std::filesystem::exists(path, ignored);
  if (built_in_or_null(name_or_path) != nullptr ||
      (!there && !path.has_extension() && !path.has_parent_path())) {
    find_built_in(name_or_path);
    return std::nullopt;
  }
  if (!there && !path.has_parent_path() && built_in_or_null(path.stem().string()) != nullptr) {
    throw InputError(fmt::format("{}: there is no such file; the built-in recipe is just '{}'", name_or_path,
                                 path.stem().string()));
  }
  if (is_heightmap_name(path)) {
    throw InputError(fmt::format(
        "{0} is a heightmap, where a recipe is needed; try: hogback run erode -i {0}", name_or_path));
  }
  return path;
}

Recipe load_recipe(const std::string& name_or_path) {
  if (!recipe_file(name_or_path)) {
    Recipe recipe = parse_recipe(find_built_in(name_or_path).text, name_or_path, {});
    recipe.name = name_or_path;
    return recipe;
  }
  const Path path = name_or_path;
  // With "." for the folder, a path from a recipe is never taken for the name of an input.
  Recipe recipe = parse_recipe(read_text(path, kMaxRecipeBytes), name_or_path,
                               path.has_parent_path() ? path.parent_path() : ".");
  recipe.name = path.stem().string();
  recipe.file = path;
  return recipe;
}

Recipe recipe_from(const std::string& text) {
  std::error_code ignored;
  if (text.find('=') == std::string::npos || std::filesystem::exists(text, ignored)) return load_recipe(text);
  Recipe recipe = parse_recipe(text, "recipe", ".");
  recipe.name = "the recipe";
  return recipe;
}

}  // namespace hogback
