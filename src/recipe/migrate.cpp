#include "recipe/migrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.h"
#include "recipe/recipe.h"

namespace hogback {

std::span<const Migration> recipe_migrations() {
  static constexpr std::array<Migration, kRecipeFormat - 1> kMigrations{};
  static_assert(std::count(kMigrations.begin(), kMigrations.end(), nullptr) == 0,
                "each new format needs a migration here");
  return kMigrations;
}

void migrate(toml::table& recipe, std::span<const Migration> migrations) {
  const auto newest = static_cast<double>(migrations.size() + 1);
  double format = 1;
  if (const toml::node* stated = recipe.get("format")) {
    if (!stated->is_number()) throw InputError("format must be a number, with no quotes");
    format = stated->value<double>().value_or(0);
  }
  if (format < 1 || format > newest || format != std::floor(format)) {
    throw InputError(fmt::format("format must be {}{}; a higher one needs a newer Hogback",
                                 newest > 1 ? "from 1 to " : "", newest));
  }
  for (const Migration migration : migrations.subspan(static_cast<std::size_t>(format) - 1))
    migration(recipe);
}

}  // namespace hogback
