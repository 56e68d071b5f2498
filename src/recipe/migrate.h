#pragma once

#include <toml++/toml.h>

#include <span>

namespace hogback {

/// Rewrites a recipe of one format as the next format spells it. The recipe must keep its land.
using Migration = void (*)(toml::table& recipe);

/// The first turns format 1 into format 2, and so on up to kRecipeFormat.
std::span<const Migration> recipe_migrations();

/// Runs the migrations from the recipe's own format on. A recipe with no `format` has format 1. Throws an
/// InputError for a format that is not a whole number, or is newer than the migrations reach.
void migrate(toml::table& recipe, std::span<const Migration> migrations);

}  // namespace hogback
