#pragma once

#include <optional>
#include <string>

#include "io/path.h"

namespace hogback::session {

/// The recipe that the page opens with.
struct FirstRecipe {
  std::string name;  ///< of a built-in recipe, or of a file in the home folder
  bool built_in = false;
};

struct Options {
  Path root;  ///< of the workspace
  Path home;  ///< within it: where the page's recipe lies
  std::optional<FirstRecipe> first{};
};

}  // namespace hogback::session
