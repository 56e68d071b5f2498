#include "recipe/runner.h"

#include <fmt/format.h>

#include <chrono>

#include "core/hash.h"
#include "filter/resample.h"
#include "formats/read_as.h"
#include "recipe/cache.h"
#include "recipe/resolved.h"

namespace hogback {
namespace {

/// Reads files, through a cache if there is one, and collects the notes on them.
struct FileReader {
  const Recipe& recipe;
  StepCache* cache = nullptr;
  std::vector<std::string> notes{};

  /// With no `type`, it reads a heightmap.
  Terrain read(std::optional<ParameterType> type, const Path& file, const ReadOptions& options) {
    if (const auto given = recipe.in_memory.find(file); given != recipe.in_memory.end()) {
      if (type && type != ParameterType::file)
        throw InputError(fmt::format("{} needs a {} here, so give the path of a picture, and not land",
                                     recipe.name, type_name(*type)));
      Terrain terrain = given->second;
      if (options.sea_level) terrain.set_sea_level(*options.sea_level);
      return terrain;
    }
    std::uint64_t key = 0;
    std::optional<Stage> stage;
    if (cache != nullptr) {
      const Recipe how{.name = "", .start = {.file = file, .reading = options}};
      key = hash(hash(file_stamp(file), resolved_text(how, ".")), type ? type_name(*type) : "");
      stage = cache->find(key);
    }
    if (!stage) {
      std::vector<std::string> said;
      Terrain terrain = read_as(type, file, options, said);
      stage = Stage{std::move(terrain), std::move(said)};
      if (cache != nullptr) cache->keep(key, *stage);
    }
    notes.insert(notes.end(), stage->notes.begin(), stage->notes.end());
    return std::move(stage->terrain);
  }
};

Inputs read_inputs(const Recipe& recipe, FileReader& reader) {
  Inputs inputs;
  const ReadOptions options{.cell = recipe.start.file ? std::nullopt : recipe.start.reading.cell};
  for (const Input& input : recipe.inputs) {
    if (input.file.empty()) {
      if (input.optional) continue;
      throw InputError(
          fmt::format("{0} needs the input '{1}'; give it with -i {1}=FILE", recipe.name, input.name));
    }
    inputs.emplace(input.name, reader.read(reading_of(recipe, input.name), input.file, options));
  }
  for (const Step& step : recipe.steps) {
    for (const std::string& file : file_settings(step)) {
      if (!recipe.runs(step) || inputs.contains(file) || recipe.find_input(file) != nullptr) continue;
      inputs.emplace(file,
                     blaming(step.place, [&] { return reader.read(reading_of(recipe, file), file, {}); }));
    }
  }
  return inputs;
}

/// A plain takes the shape of the first input that is not a photo, unless the recipe gives both its sides.
Grid grid_of_plain(const Recipe& recipe, const Inputs& inputs) {
  const Start& start = recipe.start;
  const auto first = std::find_if(recipe.inputs.begin(), recipe.inputs.end(), [&](const Input& input) {
    return inputs.contains(input.name) && reading_of(recipe, input.name) != ParameterType::photo;
  });
  if (first == recipe.inputs.end() || (start.size && std::holds_alternative<Size>(*start.size)))
    return plain_grid(start);
  Grid grid = inputs.at(first->name).grid();
  if (start.size) grid = grid.resized(requested_size(grid, *start.size));
  if (start.extent) grid = make_grid(grid.size, *start.extent);
  if (start.reading.sea_level) grid.sea_level = start.reading.sea_level;
  return grid;
}

struct Beginning {
  std::optional<Terrain> file;  ///< still at its own size
  Grids grids;
  Size result_size;
};

Beginning begin(const Recipe& recipe, const Inputs& inputs, FileReader& reader) {
  const Start& start = recipe.start;
  if (start.file) {
    const Terrain terrain = reader.read(std::nullopt, *start.file, start.reading);
    const Grids grids = plan_grids(start, terrain.grid());
    return {terrain, grids, check_size(recipe, grids)};
  }
  if (start.reading.encoding || start.reading.raw_size)
    throw InputError(
        "an encoding or a raw size describes the starting terrain's file, and none is given; add -i "
        "terrain=FILE");
  if (start.reading.range)
    throw InputError(
        "a range scales the starting terrain's file, and none is given; add -i terrain=FILE, or scale an "
        "input with the `scale` and `offset` of its `import` pass");
  const Grids grids = plan_grids(start, grid_of_plain(recipe, inputs));
  const Size result_size = check_size(recipe, grids);
  const auto shapes_land = [&](const Step& step) {
    const std::vector<std::string> written = layers_written(*step.pass, step.settings);
    const bool raises = !step.pass->erode || step.settings.contains("uplift");
    return recipe.runs(step) && raises && std::find(written.begin(), written.end(), kHeight) != written.end();
  };
  if (std::none_of(recipe.steps.begin(), recipe.steps.end(), shapes_land)) {
    reader.notes.emplace_back(kLevelPlainNote);
  }
  return {std::nullopt, grids, result_size};
}

struct KeyedStep {
  const Step* step;
  std::uint64_t key;  ///< stands for all that the land after it depends on
};

/// The steps that run. Without a cache nobody needs their keys.
std::vector<KeyedStep> keyed_steps(const Recipe& recipe, const StepCache* cache) {
  std::uint64_t key = 0;
  if (cache != nullptr) {
    const Recipe start{.name = "", .seed = recipe.seed, .start = recipe.start, .inputs = recipe.inputs};
    key = hash(0, resolved_text(start, "."));
    for (const Path& file : files_read(start)) key = hash(key, file_stamp(file));
    for (const Input& input : recipe.inputs) key = hash(key, type_name(reading_of(recipe, input.name)));
  }
  std::vector<KeyedStep> steps;
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    key = hash(hash(key, step.pass->about.kind), step.id);
    for (const auto& setting : step.settings) key = hash(key, value_text(setting.second));
    for (const std::string& file : file_settings(step)) {
      if (cache != nullptr && recipe.find_input(file) == nullptr)
        key = hash(hash(key, file_stamp(file)), type_name(reading_of(recipe, file)));
    }
    steps.push_back({&step, key});
  }
  return steps;
}

/// The last of these steps that the cache holds. Asking for them all keeps the earlier ones in it too.
std::optional<Stage> furthest_stage(const std::vector<KeyedStep>& steps, StepCache* cache) {
  std::optional<Stage> furthest;
  if (cache == nullptr) return furthest;
  for (const KeyedStep& each : steps) {
    if (std::optional<Stage> stage = cache->find(each.key)) furthest = std::move(stage);
  }
  return furthest;
}

}  // namespace

Inputs read_inputs(const Recipe& recipe) {
  FileReader reader{recipe};
  return read_inputs(recipe, reader);
}

Outlook outlook(const Recipe& recipe, StepCache& cache) {
  check_layers(recipe);
  FileReader reader{recipe, &cache};
  const Inputs inputs = read_inputs(recipe, reader);
  const std::vector<KeyedStep> steps = keyed_steps(recipe, &cache);
  const std::optional<Stage> stage = furthest_stage(steps, &cache);
  return {begin(recipe, inputs, reader).grids, stage ? stage->steps.size() : 0};
}

std::uint64_t inputs_stamp(const Recipe& recipe) {
  std::uint64_t stamp = 0;
  std::error_code ignored;  // reading the file will say so
  for (const Path& file : files_read(recipe))
    stamp = hash(stamp, file_stamp(std::filesystem::weakly_canonical(file, ignored)));
  return stamp;
}

RunResult run_recipe(const Recipe& recipe, const Watcher& watcher, StepCache* cache) {
  const auto tell = [&](const std::string& note) {
    if (watcher.note) watcher.note(note);
  };
  check_layers(recipe);
  FileReader reader{recipe, cache};
  if (!recipe.version.empty() && recipe.version != HOGBACK_VERSION) {
    reader.notes.push_back(fmt::format("Hogback {} wrote this recipe; {} may give slightly different land",
                                       recipe.version, HOGBACK_VERSION));
  }
  const std::uint64_t stamp = inputs_stamp(recipe);
  const std::vector<KeyedStep> steps = keyed_steps(recipe, cache);
  const Inputs inputs = read_inputs(recipe, reader);
  Beginning beginning = begin(recipe, inputs, reader);
  const Grids& grids = beginning.grids;
  if (watcher.planned) watcher.planned(beginning.result_size);

  std::optional<Stage> found = furthest_stage(steps, cache);
  Stage stage = found            ? std::move(*found)
                : beginning.file ? Stage{std::move(*beginning.file)}
                                 : Stage{{grids.first, Field(grids.first.size, 0.0F)}};
  for (StepReport& report : stage.steps) report.reused = true;
  const auto next = steps.begin() + static_cast<std::ptrdiff_t>(stage.steps.size());
  if (cache != nullptr && next != steps.end()) cache->next_run();
  for (const std::string& note : reader.notes) tell(note);
  for (const std::string& note : stage.notes) tell(note);

  bool sized = std::any_of(steps.begin(), next,
                           [](const KeyedStep& each) { return !each.step->pass->about.wants_raw_input; });
  const auto take_first_size = [&] {
    if (!std::exchange(sized, true)) stage.terrain = resample(stage.terrain, grids.first.size);
  };
  const KeepPages pages;
  for (const KeyedStep& each : std::span(next, steps.end())) {
    const Step& step = *each.step;
    if (!step.pass->about.wants_raw_input) take_first_size();
    const auto listener = [&](double done) {
      if (watcher.progress) watcher.progress(step, done);
    };
    PassContext context{hash(recipe.seed, step.id), Progress(watcher.stop, listener), &inputs,
                        grids.final_size};
    const auto began = std::chrono::steady_clock::now();
    stage.terrain = blaming(fmt::format("{}: pass '{}'", step.place, step.id), [&] {
      return apply_pass(*step.pass, std::move(stage.terrain), step.settings, context);
    });
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    stage.steps.push_back(
        {step.id, std::string(step.pass->about.kind), took.count(), std::move(context.counts)});
    for (const std::string& note : context.notes)
      tell(stage.notes.emplace_back(fmt::format("pass '{}': {}", step.id, note)));
    if (cache != nullptr) cache->keep(each.key, stage);
  }
  take_first_size();
  return {std::move(stage.terrain), std::move(stage.steps), inputs, stamp};
}

}  // namespace hogback
