// The commands that say what Hogback has: passes and recipes.

#include <fmt/format.h>

#include "commands.h"
#include "recipe/catalogue.h"
#include "recipe/library.h"
#include "reference/reference.h"
#include "reference/schema.h"

namespace hogback::cli {

void passes(const PassesArguments& arguments) {
  const std::span<const Pass> chosen =
      arguments.kind ? std::span(&find_pass(*arguments.kind), 1) : catalogue();
  if (arguments.json) {
    fmt::print("{}", passes_json(chosen));
  } else if (arguments.kind) {
    fmt::print("{}", pass_help(chosen.front()));
  } else {
    for (const Pass& pass : chosen) fmt::print("{:<13} {}\n", pass.about.kind, pass.about.summary);
    fmt::print("\n`hogback passes KIND` lists a pass's keys.\n");
  }
}

void recipes(const RecipesArguments& arguments) {
  if (arguments.schema) {
    fmt::print("{}", recipe_schema());
    return;
  }
  if (arguments.name) {
    fmt::print("{}", find_built_in(*arguments.name).text);
    return;
  }
  for (const BuiltInRecipe& recipe : built_in_recipes()) {
    fmt::print("{:<12} {}\n", recipe.name, load_recipe(std::string(recipe.name)).description);
  }
  fmt::print("\n`hogback recipes NAME` prints one, to save and change.\n");
}

}  // namespace hogback::cli
