// How much of a recipe cannot be shared among threads, and how long it can go without checking for
// cancellation. usage: hogback_serial RECIPE SIZE [INPUT]   It prints a table's row; with HOGBACK_EACH_PASS
// set, one a pass.

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <span>

#include "core/loop_timer.h"
#include "import/disk_files.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "run/runner.h"

namespace hogback {
namespace {

using Seconds = LoopTimer::Seconds;

void add(Seconds& sum, Seconds more) {
  sum = {sum.all + more.all, sum.serial + more.serial,
         std::max(sum.longest_unchecked, more.longest_unchecked)};
}

void print_times(const std::string& name, const std::string& size, const std::string& input) {
  Recipe recipe = recipe_from(name);
  set_size(recipe, parse_size(size));
  if (!input.empty()) bind_inputs(recipe, {input});
  std::map<std::string, Seconds> passes;
  LoopTimer timer;
  run_recipe(recipe, disk_files(),
             {.progress = [&](const Step& step, double) { add(passes[step.id], timer.lap()); },
              .planned = [&](Size) { timer.lap(); }});
  Seconds sum;
  for (const auto& [id, seconds] : passes) {
    add(sum, seconds);
    if (std::getenv("HOGBACK_EACH_PASS") != nullptr)  // NOLINT(concurrency-mt-unsafe)
      fmt::print("{:16} {:8.3f} {:8.3f} {:8.3f}\n", id, seconds.all, seconds.serial,
                 seconds.longest_unchecked);
  }
  const auto most = std::max_element(passes.begin(), passes.end(), [](const auto& a, const auto& b) {
    return a.second.serial < b.second.serial;
  });
  fmt::print("| {} at {}² | {:.2f} | {:.0f}% | `{}`, {:.0f}% | {:.2f} |\n", name, size, sum.all,
             100 * sum.serial / sum.all, most->first, 100 * most->second.serial / sum.all,
             sum.longest_unchecked);
}

}  // namespace
}  // namespace hogback

int main(int argc, char** argv) try {
  const std::span arguments(argv, argc);
  if (argc != 3 && argc != 4) throw std::runtime_error("usage: hogback_serial RECIPE SIZE [INPUT]");
  hogback::print_times(arguments[1], arguments[2], argc == 4 ? arguments[3] : "");
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
