#include "recipe/runner.h"

#include <fmt/format.h>

#include <chrono>

#include "core/hash.h"
#include "filter/resample.h"
#include "formats/painting.h"
#include "formats/photo.h"
#include "passes/derive/colour.h"
#include "recipe/plan.h"

namespace hogback {
namespace {

bool is_photo(const Recipe& recipe, const std::string& name) {
  return reading_of(recipe, name) == ParameterType::photo;
}

Terrain read_as(ParameterType type, const Path& file, const ReadOptions& options,
                std::vector<std::string>& notes) {
  if (type == ParameterType::photo) return read_photo(file);
  return type == ParameterType::painting ? read_painting(file, options.cell)
                                         : read_layer_file(file, options, notes);
}

Inputs read_inputs(const Recipe& recipe, std::vector<std::string>& notes) {
  Inputs inputs;
  const ReadOptions options{.cell = recipe.start.file ? std::nullopt : recipe.start.reading.cell};
  for (const Input& input : recipe.inputs) {
    if (input.file.empty()) {
      if (input.optional) continue;
      throw InputError(
          fmt::format("{0} needs the input '{1}'; give it with -i {1}=FILE", recipe.name, input.name));
    }
    inputs.emplace(input.name, read_as(reading_of(recipe, input.name), input.file, options, notes));
  }
  for (const Step& step : recipe.steps) {
    for (const std::string& file : file_settings(step)) {
      if (!recipe.runs(step) || inputs.contains(file) || recipe.find_input(file) != nullptr) continue;
      inputs.emplace(file,
                     blaming(step.place, [&] { return read_as(reading_of(recipe, file), file, {}, notes); }));
    }
  }
  return inputs;
}

Tiles photo_tiles(const Recipe& recipe, const Inputs& inputs) {
  // A masked pass paints one more material over the others, whose photos still show.
  const auto last = std::find_if(recipe.steps.rbegin(), recipe.steps.rend(), [&](const Step& step) {
    return recipe.runs(step) && step.pass->about.kind == "colour" && step.settings.at("mask") == Value();
  });
  return last == recipe.steps.rend() ? Tiles() : colour_tiles(last->settings, &inputs);
}

/// A plain takes the shape of the first input that is not a photo, unless the recipe gives both its sides.
Grid grid_of_plain(const Recipe& recipe, const Inputs& inputs) {
  const Start& start = recipe.start;
  const auto first = std::find_if(recipe.inputs.begin(), recipe.inputs.end(), [&](const Input& input) {
    return inputs.contains(input.name) && !is_photo(recipe, input.name);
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
  Terrain terrain;  ///< a file is still at its own size
  Grids grids;
  Size result_size;
};

Beginning begin(const Recipe& recipe, const Inputs& inputs, std::vector<std::string>& notes) {
  const Start& start = recipe.start;
  if (start.file) {
    const Terrain terrain = read_terrain(*start.file, start.reading, notes);
    const Grids grids = plan_grids(start, terrain.grid());
    return {terrain, grids, check_size(recipe, grids)};
  }
  if (start.reading.range)
    throw InputError(
        "a range scales the starting terrain's file, and none is given; add -i terrain=FILE, or scale an "
        "input with the `scale` and `offset` of its `import` pass");
  const Grids grids = plan_grids(start, grid_of_plain(recipe, inputs));
  const Size result_size = check_size(recipe, grids);
  const auto shapes_land = [&](const Step& step) {
    const std::vector<std::string> written = layers_written(*step.pass, step.settings);
    const bool raises =
        !step.pass->erode || step.settings.contains("uplift") || step.settings.contains("supply");
    return recipe.runs(step) && raises && std::find(written.begin(), written.end(), kHeight) != written.end();
  };
  if (std::none_of(recipe.steps.begin(), recipe.steps.end(), shapes_land)) {
    notes.emplace_back(
        "the land is a level plain; give a heightmap with -i FILE, or start with a `noise` pass");
  }
  return {{grids.first, Field(grids.first.size, 0.0F)}, grids, result_size};
}

}  // namespace

Tiles read_tiles(Recipe recipe) {
  std::erase_if(recipe.steps, [](const Step& step) { return step.pass->about.kind != "colour"; });
  std::erase_if(recipe.inputs, [&](const Input& input) { return !is_photo(recipe, input.name); });
  std::vector<std::string> notes;
  return photo_tiles(recipe, read_inputs(recipe, notes));
}

RunResult run_recipe(const Recipe& recipe, const Watcher& watcher) {
  const auto tell = [&](const std::string& note) {
    if (watcher.note) watcher.note(note);
  };
  check_layers(recipe);
  std::vector<std::string> notes;
  if (!recipe.version.empty() && recipe.version != HOGBACK_VERSION) {
    notes.push_back(fmt::format("Hogback {} wrote this recipe; {} may give slightly different land",
                                recipe.version, HOGBACK_VERSION));
  }
  const Inputs inputs = read_inputs(recipe, notes);
  Beginning beginning = begin(recipe, inputs, notes);
  if (watcher.planned) watcher.planned(beginning.result_size);
  RunResult result{std::move(beginning.terrain), {}, photo_tiles(recipe, inputs)};

  bool sized = false;
  const auto take_first_size = [&] {
    if (!std::exchange(sized, true)) result.terrain = resample(result.terrain, beginning.grids.first.size);
  };
  for (const std::string& note : notes) tell(note);

  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    if (!step.pass->about.wants_raw_input) take_first_size();
    const auto listener = [&](double done) {
      if (watcher.progress) watcher.progress(step, done);
    };
    PassContext context{hash(recipe.seed, step.id), Progress(watcher.stop, listener), &inputs,
                        beginning.grids.final_size};
    const auto began = std::chrono::steady_clock::now();
    result.terrain = blaming(fmt::format("{}: pass '{}'", step.place, step.id), [&] {
      return apply_pass(*step.pass, std::move(result.terrain), step.settings, context);
    });
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    result.steps.push_back(
        {step.id, std::string(step.pass->about.kind), took.count(), std::move(context.counts)});
    for (const std::string& note : context.notes) tell(fmt::format("pass '{}': {}", step.id, note));
  }
  take_first_size();
  return result;
}

}  // namespace hogback
