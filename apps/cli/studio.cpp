#include <fmt/format.h>

#include <cstdio>

#include "commands.h"
#include "disk/file.h"
#include "interrupt.h"
#include "platform/process.h"
#include "recipe/library.h"
#include "server/server.h"

namespace hogback::cli {
namespace {

/// The workspace is the working folder, or that of a recipe which lies outside it.
session::Options studio_options(const StudioArguments& arguments) {
  const Path here = std::filesystem::current_path();
  session::Options options{.root = here, .home = here};
  if (!arguments.recipe) return options;
  const std::optional<Path> named = recipe_file(*arguments.recipe);
  if (!named) {
    options.first = {*arguments.recipe, true};
    return options;
  }
  // The file must be readable. A mistake in its text is left to the page, where the user can mend it.
  static_cast<void>(read_text(*named, kMaxRecipeBytes));
  const Path file = std::filesystem::canonical(*named);
  options.first = {file.filename().string(), false};
  options.home = file.parent_path();
  if (*file.lexically_relative(here).begin() == "..") options.root = options.home;
  return options;
}

}  // namespace

void studio(const StudioArguments& arguments) {
  const session::Options options = studio_options(arguments);
  server::serve(options, arguments.port, run_until_interrupt(), [&](const std::string& address) {
    fmt::print("The studio is at {}\nIts workspace is {}. Ctrl+C ends it.\n", address, options.root.string());
    static_cast<void>(std::fflush(stdout));
    if (!arguments.no_open) platform::open_browser(address);
  });
}

void studio_from_double_click() {
  // A double click starts a program in its own folder, the home folder or the root; none is a place for one's
  // work.
  const Path home = platform::home_folder();
  if (!home.empty()) {
    std::filesystem::create_directories(home / "Hogback");
    std::filesystem::current_path(home / "Hogback");
  }
  fmt::print("For the commands, see `hogback --help`.\n");
  studio({});
}

}  // namespace hogback::cli
