// Times windows of `mountains` at 1 m, from nothing and with the world stage in a cache. It prints a table.

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "import/disk_files.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/runner.h"

namespace hogback {
namespace {

constexpr int kMapSide = 30691;
constexpr std::size_t kCacheBytes = std::size_t{2} << 30U;

/// The median and the worst of windows along the map's diagonal, as two columns.
std::string time_windows(int side, StepCache* cache) {
  constexpr int kWindows = 7;
  Recipe recipe = recipe_from("mountains");
  set_size(recipe, kMapSide);
  std::vector<double> seconds;
  for (int n = 0; n <= kWindows; ++n) {
    const int corner = n * (kMapSide - side) / (kWindows + 1);
    recipe.start.window = Window{corner, corner, {side, side}};
    const auto began = std::chrono::steady_clock::now();
    run_recipe(recipe, disk_files(), {}, cache);
    // The first fills the cache.
    if (n > 0)
      seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  }
  std::sort(seconds.begin(), seconds.end());
  return fmt::format("{:.2f} | {:.2f}", seconds[kWindows / 2], seconds.back());
}

void print_times() {
  fmt::print(
      "| Window | Seconds from nothing, median | Worst | Once the world is known, median | Worst "
      "|\n|---|---|---|---|---|\n");
  for (const int side : {256, 1024, 4096}) {
    StepCache cache(kCacheBytes);
    fmt::print("| {}² | {} | {} |\n", side, time_windows(side, nullptr), time_windows(side, &cache));
  }
}

}  // namespace
}  // namespace hogback

int main() try {
  hogback::print_times();
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
