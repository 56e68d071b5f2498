#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "formats/files.h"

namespace hogback::server {

/// The recipe that the page opens with.
struct FirstRecipe {
  std::string name;  ///< of a built-in recipe, or of a file in the home folder
  bool built_in = false;
};

struct Options {
  Path root;  ///< of the workspace
  Path home;  ///< within it: where the page's recipe lies
  std::optional<FirstRecipe> first{};
  int port = 0;  ///< 0 for any that is free
};

/// Serves the studio on loopback until `stop` is set. `ready` hears the address to open.
void serve(const Options& options, const std::atomic<bool>& stop,
           const std::function<void(const std::string& address)>& ready);

}  // namespace hogback::server
