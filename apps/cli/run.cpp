#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "core/statistics.h"
#include "kernels/simd.h"
#include "recipe/library.h"
#include "recipe/output.h"
#include "recipe/overrides.h"
#include "render/view.h"

namespace hogback::cli {
namespace {

Recipe prepare(const RunArguments& arguments) {
  Recipe recipe = load_recipe(arguments.recipe);
  bind_inputs(recipe, arguments.inputs);
  if (arguments.seed) recipe.seed = static_cast<std::uint64_t>(parse_quantity(kSeed, *arguments.seed));
  if (arguments.size)
    blaming("--size " + *arguments.size, [&] { set_size(recipe, parse_size(*arguments.size)); });
  arguments.input.apply_to(recipe.start.reading);
  if (arguments.input.cell) recipe.start.extent.reset();
  for (const std::string& setting : arguments.settings)
    blaming("--set " + setting, [&] { apply_setting(recipe, setting); });
  if (arguments.until) blaming("--until", [&] { stop_after(recipe, *arguments.until); });
  if (arguments.layers) blaming("--layers", [&] { keep_layers(recipe, *arguments.layers); });
  return recipe;
}

void summarise(const Recipe& recipe, const RunResult& result, const Path& folder) {
  double seconds = 0;
  for (const StepReport& step : result.steps) seconds += step.seconds;
  const Grid& grid = result.terrain.grid();
  const Statistics heights = statistics(result.terrain.height());
  fmt::print("Made {} x {} samples, {:.6g} to {:.6g} m high, in {:.2f} s.\nHeights: {}\nPicture: {}\n",
             grid.size.width, grid.size.height, heights.min, heights.max, seconds,
             (folder / "height.tif").string(),
             (folder / (recipe.view && can_render() ? kViewFile : kPreviewFile)).string());
}

}  // namespace

void run(const RunArguments& arguments, const std::atomic<bool>& stop) {
  blaming("--simd", [&] { kernels::use_simd(arguments.simd); });
  const Recipe recipe = prepare(arguments);
  const Path folder = arguments.folder ? Path(*arguments.folder) : Path("out") / recipe.name;
  const ExportOptions exports = arguments.exports.parsed();
  check_exports(exports);
  check_output(recipe, exports, folder);
  Console console(arguments.quiet);
  if (recipe.view && !can_render())
    console.note("this Hogback was built without Embree, so it draws no perspective pictures");
  with_threads(arguments.threads, [&] {
    const RunResult result = run_recipe(
        recipe, {.stop = &stop,
                 .progress = [&](const Step& step, double done) { console.progress(step.id, done); },
                 .note = [&](const std::string& note) { console.note(note); },
                 .planned = [&](Size size) { check_export_size(exports, size); }});
    console.progress("writing", 1);
    std::vector<std::string> notes;
    const std::vector<Exported> exported =
        write_output(recipe, exports, result, folder, Progress(&stop, {}), &notes);
    for (const std::string& note : notes) console.note(note);
    console.clear();
    if (!arguments.quiet) summarise(recipe, result, folder);
    report_exports(exported, folder, arguments.quiet);
  });
}

}  // namespace hogback::cli
