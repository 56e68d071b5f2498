#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "core/statistics.h"
#include "export/batch.h"
#include "export/output.h"
#include "import/disk_files.h"
#include "kernels/simd.h"
#include "recipe/library.h"
#include "recipe/overrides.h"
#include "render/view.h"

namespace hogback::cli {
namespace {

Recipe prepare(const RunArguments& arguments) {
  Recipe recipe = load_recipe(arguments.recipe);
  bind_inputs(recipe, arguments.inputs);
  if (arguments.seed) set_seed(recipe, *arguments.seed);
  if (arguments.size)
    blaming("--size " + *arguments.size, [&] { set_size(recipe, parse_size(*arguments.size)); });
  if (arguments.window)
    blaming("--window " + *arguments.window, [&] { set_window(recipe, *arguments.window); });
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

/// A recipe that is ready to run, on one seed or on many.
class Runs {
 public:
  Runs(const RunArguments& arguments)
      : recipe_(prepare(arguments)),
        folder_(arguments.folder ? Path(*arguments.folder) : Path("out") / recipe_.name),
        exports_(arguments.exports.parsed()),
        quiet_(arguments.quiet),
        console_(arguments.quiet) {
    check_exports(exports_);
    if (recipe_.view && !can_render())
      console_.note("this Hogback was built without Embree, so it draws no perspective pictures");
  }

  void one() {
    const auto [result, exported] = make(folder_, "");
    if (!quiet_) summarise(recipe_, result, folder_);
    report_exports(exported, folder_, quiet_);
  }

  void batch(const Seeds& seeds) {
    check_contact_sheet(folder_, files_read(recipe_));
    for (const std::uint64_t seed : seeds) {
      recipe_.seed = seed;
      const Path folder = seed_folder(folder_, seed);
      const bool finished = holds_run(recipe_, exports_, folder);
      if (!finished) {
        const std::vector<Exported> exported = make(folder, fmt::format("seed {}: ", seed)).second;
        for (const Exported& each : exported) {
          for (const std::string& warning : each.warnings)
            console_.note(fmt::format("seed {}: {}: {}", seed, each.target, warning));
        }
      }
      if (!quiet_) fmt::print("{} {}\n", finished ? "Kept" : "Made", folder.string());
      static_cast<void>(std::fflush(stdout));  // a failure shows at the end
    }
    write_contact_sheet(folder_, seeds, {});
    if (!quiet_) fmt::print("Contact sheet: {}\n", (folder_ / kContactSheetFile).string());
  }

 private:
  /// `label` starts each line of progress.
  std::pair<RunResult, std::vector<Exported>> make(const Path& folder, const std::string& label) {
    check_output(recipe_, exports_, folder);
    const auto tell = [&](const std::string& note) {
      if (told_.insert(note).second) console_.note(note);
    };
    RunResult result = run_recipe(
        recipe_, disk_files(),
        {.progress = [&](const Step& step, double done) { console_.progress(label + step.id, done); },
         .note = tell,
         .planned = [&](Size size) { check_export_size(exports_, size, check_layers(recipe_).size()); }});
    console_.progress(label + "writing", 1);
    std::vector<std::string> notes;
    std::vector<Exported> exported = write_output(recipe_, exports_, result, folder, {}, &notes);
    for (const std::string& note : notes) tell(note);
    console_.clear();
    return {std::move(result), std::move(exported)};
  }

  Recipe recipe_;
  Path folder_;
  ExportOptions exports_;
  bool quiet_;
  Console console_;
  std::set<std::string> told_;  // every seed would say the same of an input
};

}  // namespace

void run(const RunArguments& arguments) {
  blaming("--simd", [&] { kernels::use_simd(arguments.simd); });
  Runs runs(arguments);
  with_threads(arguments.threads, [&] {
    if (!arguments.seeds) return runs.one();
    runs.batch(blaming("--seeds " + *arguments.seeds, [&] { return parse_seeds(*arguments.seeds); }));
  });
}

}  // namespace hogback::cli
