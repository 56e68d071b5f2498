#include "recipe/runner.h"

#include <fmt/format.h>

#include <chrono>

#include "core/hash.h"
#include "filter/resample.h"
#include "recipe/plan.h"

namespace hogback {
namespace {

Inputs read_inputs(const Recipe& recipe, std::vector<std::string>& notes) {
  Inputs inputs;
  const ReadOptions options{.cell = recipe.start.file ? std::nullopt : recipe.start.reading.cell};
  for (const Input& input : recipe.inputs) {
    if (input.file.empty()) {
      throw InputError(
          fmt::format("{0} needs the input '{1}'; give it with -i {1}=FILE", recipe.name, input.name));
    }
    inputs.emplace(input.name, read_layer_file(input.file, options, notes));
  }
  for (const Step& step : recipe.steps) {
    for (const std::string& file : file_settings(step)) {
      if (!recipe.runs(step) || inputs.contains(file)) continue;
      inputs.emplace(file, blaming(step.place, [&] { return read_layer_file(file, {}, notes); }));
    }
  }
  return inputs;
}

Grid with_requested_size(const Grid& grid, const Start& start) {
  return start.size ? grid.resized(requested_size(grid, *start.size)) : grid;
}

/// A plain takes the shape of the first input, unless the recipe gives both its sides.
Grid grid_of_plain(const Recipe& recipe, const Inputs& inputs) {
  const Start& start = recipe.start;
  if (recipe.inputs.empty() || (start.size && std::holds_alternative<Size>(*start.size)))
    return plain_grid(start);
  Grid grid = with_requested_size(inputs.at(recipe.inputs.front().name).grid(), start);
  if (start.extent) grid = make_grid(grid.size, *start.extent);
  if (start.reading.sea_level) grid.sea_level = start.reading.sea_level;
  return grid;
}

Terrain starting_terrain(const Recipe& recipe, const Inputs& inputs, std::vector<std::string>& notes) {
  const Start& start = recipe.start;
  if (start.file) {
    const Terrain terrain = read_terrain(*start.file, start.reading, notes);
    const Grid grid = with_requested_size(terrain.grid(), start);
    check_size(recipe, grid);
    return resample(terrain, grid.size);
  }
  if (start.reading.range)
    throw InputError("a range scales a starting terrain's file, and none is given; add -i FILE");
  const Grid grid = grid_of_plain(recipe, inputs);
  check_size(recipe, grid);
  const auto shapes_land = [&](const Step& step) {
    const std::vector<std::string> written = layers_written(*step.pass, step.settings);
    const bool raises = !step.pass->erode || step.settings.contains("uplift");
    return recipe.runs(step) && raises && std::find(written.begin(), written.end(), kHeight) != written.end();
  };
  if (std::none_of(recipe.steps.begin(), recipe.steps.end(), shapes_land)) {
    notes.emplace_back(
        "the land is a level plain; give a heightmap with -i FILE, or start with a `noise` pass");
  }
  return {grid, Field(grid.size, 0.0F)};
}

}  // namespace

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
  RunResult result{starting_terrain(recipe, inputs, notes), {}};
  for (const std::string& note : notes) tell(note);

  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    const auto listener = [&](double done) {
      if (watcher.progress) watcher.progress(step, done);
    };
    PassContext context{hash(recipe.seed, step.id), Progress(watcher.stop, listener), &inputs};
    const auto began = std::chrono::steady_clock::now();
    result.terrain = blaming(fmt::format("{}: pass '{}'", step.place, step.id), [&] {
      return apply_pass(*step.pass, std::move(result.terrain), step.settings, context);
    });
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    result.steps.push_back(
        {step.id, std::string(step.pass->about.kind), took.count(), std::move(context.counts)});
    for (const std::string& note : context.notes) tell(fmt::format("pass '{}': {}", step.id, note));
  }
  return result;
}

}  // namespace hogback
