#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "core/statistics.h"
#include "export/batch.h"
#include "export/large/stream.h"
#include "import/disk_files.h"
#include "kernels/simd.h"
#include "recipe/layers.h"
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
  if (arguments.layers) {
    check_layers(recipe);  // so that the option is not blamed for the recipe's own faults
    blaming("--layers", [&] { keep_layers(recipe, *arguments.layers); });
  }
  return recipe;
}

/// What a run has written.
struct Made {
  Size size;
  Range heights;
  double seconds = 0;
  std::string_view picture = kPreviewFile;
  std::vector<Exported> exported{};
};

void summarise(const Made& made, const Path& folder) {
  fmt::print("Made {} x {} samples, {:.6g} to {:.6g} m high, in {:.2f} s.\nHeights: {}\nPicture: {}\n",
             made.size.width, made.size.height, made.heights.low, made.heights.high, made.seconds,
             (folder / "height.tif").string(), (folder / made.picture).string());
}

/// A recipe that is ready to run, on one seed or on many.
class Runs {
 public:
  Runs(const RunArguments& arguments)
      : recipe_(prepare(arguments)),
        folder_(arguments.folder ? Path(*arguments.folder) : Path("out") / recipe_.name),
        exports_(arguments.exports.parsed()),
        stream_(arguments.stream),
        quiet_(arguments.quiet),
        console_(arguments.quiet) {
    check_exports(exports_);
    if (recipe_.view && !can_render())
      console_.note("this Hogback was built without Embree, so it draws no perspective pictures");
  }

  void one() {
    const Made made = make(folder_, "", world_to_stream().get());
    if (!quiet_) summarise(made, folder_);
    report_exports(made.exported, folder_, quiet_);
  }

  void batch(const Seeds& seeds) {
    check_contact_sheet(folder_, files_read(recipe_));
    for (const std::uint64_t seed : seeds) {
      recipe_.seed = seed;
      const Path folder = seed_folder(folder_, seed);
      const std::unique_ptr<World> world = world_to_stream();
      const bool finished = holds_run(recipe_, exports_, folder, world != nullptr);
      if (!finished) {
        const std::vector<Exported> exported =
            make(folder, fmt::format("seed {}: ", seed), world.get()).exported;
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
  /// Whether the user has asked for more samples than are worth holding at once.
  [[nodiscard]] bool asks_for_much() const {
    if (recipe_.start.window) return recipe_.start.window->size.cells() > kMostWholeSamples;
    const bool has_local_stage = std::ranges::any_of(
        recipe_.steps, [&](const Step& step) { return recipe_.runs(step) && step.pass->world_cell; });
    return has_local_stage && recipe_.start.size &&
           requested_size(Grid{{2, 2}}, *recipe_.start.size).cells() > kMostWholeSamples;
  }

  /// Null where the run is made whole.
  [[nodiscard]] std::unique_ptr<World> world_to_stream() const {
    if (!stream_ && !(can_stream(exports_) && asks_for_much())) return nullptr;
    auto world = std::make_unique<World>(recipe_, disk_files());
    const bool large = world->why_whole().empty() &&
                       is_better_streamed(exports_, world->grid().size, world->layers().size());
    return stream_ || large ? std::move(world) : nullptr;
  }

  /// `label` starts each line of progress.
  Made make(const Path& folder, const std::string& label, World* streamed) {
    check_output(recipe_, exports_, folder);
    return streamed != nullptr ? make_in_parts(*streamed, folder, label) : make_whole(folder, label);
  }

  Made make_in_parts(World& world, const Path& folder, const std::string& label) {
    const Streamed streamed =
        stream_output(recipe_, exports_, world, folder,
                      {[&](const std::string& step, double done) { console_.progress(label + step, done); },
                       [&](const std::string& note) { console_.note_once(note); }});
    console_.clear();
    return {world.grid().size, streamed.heights, streamed.seconds, kPreviewFile, streamed.exported};
  }

  Made make_whole(const Path& folder, const std::string& label) {
    const KeepPages pages;
    const RunResult result = run_recipe(
        recipe_, disk_files(),
        {.progress = [&](const Step& step, double done) { console_.progress(label + step.id, done); },
         .note = [&](const std::string& note) { console_.note_once(note); },
         .planned = [&](Size size) { check_export_size(exports_, size, check_layers(recipe_).size()); }},
        layers_to_write(recipe_, exports_));
    console_.progress(label + "writing", 1);
    std::vector<std::string> notes;
    const Statistics heights = statistics(result.terrain.height());
    Made made{result.terrain.size(),
              {heights.min, heights.max},
              0,
              recipe_.view && can_render() ? kViewFile : kPreviewFile,
              write_output(recipe_, exports_, result, folder, {}, &notes)};
    for (const StepReport& step : result.steps) made.seconds += step.seconds;
    for (const std::string& note : notes) console_.note_once(note);
    console_.clear();
    return made;
  }

  Recipe recipe_;
  Path folder_;
  ExportOptions exports_;
  bool stream_;
  bool quiet_;
  Console console_;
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
