#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "commands.h"
#include "interrupt.h"
#include "recipe/library.h"
#include "server/server.h"

namespace hogback::cli {
namespace {

/// The address has been printed, so a machine with no browser loses nothing.
void open_browser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  // In a group of its own, the browser outlives the Ctrl+C that ends the studio.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  if (posix_spawnp(&child, opener.c_str(), &files, &attributes, words.data(), environ) == 0)
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

/// The workspace is the working folder, or that of a recipe which lies outside it.
server::Options studio_options(const StudioArguments& arguments) {
  const Path here = std::filesystem::current_path();
  server::Options options{.root = here, .home = here, .port = arguments.port};
  if (!arguments.recipe) return options;
  const Recipe recipe = load_recipe(*arguments.recipe);
  if (!recipe.file) {
    options.first = {recipe.name, true};
    return options;
  }
  const Path file = std::filesystem::canonical(*recipe.file);
  options.first = {file.filename().string(), false};
  options.home = file.parent_path();
  if (*file.lexically_relative(here).begin() == "..") options.root = options.home;
  return options;
}

}  // namespace

void studio(const StudioArguments& arguments) {
  const server::Options options = studio_options(arguments);
  server::serve(options, run_until_interrupt(), [&](const std::string& address) {
    fmt::print("The studio is at {}\nIts workspace is {}. Ctrl+C ends it.\n", address, options.root.string());
    static_cast<void>(std::fflush(stdout));
    if (!arguments.no_open) open_browser(address);
  });
}

}  // namespace hogback::cli
