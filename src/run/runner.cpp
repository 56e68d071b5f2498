#include "run/runner.h"

#include <fmt/format.h>

#include "recipe/repeats.h"
#include "run/execution.h"
#include "run/scenery_notes.h"
#include "run/surprises.h"

namespace hogback {
namespace {

std::vector<std::string> opening_notes(const Recipe& recipe, const Sources& sources) {
  std::vector<std::string> notes;
  if (!recipe.version.empty() && recipe.version != HOGBACK_VERSION) {
    notes.push_back(fmt::format("Hogback {} wrote this recipe; {} may give slightly different land",
                                recipe.version, HOGBACK_VERSION));
  }
  notes.insert(notes.end(), sources.notes.begin(), sources.notes.end());
  for (std::string& note : surprises_in(recipe, sources)) notes.push_back(std::move(note));
  if (stays_level(recipe)) notes.emplace_back(kLevelPlainNote);
  for (std::string& note : stale_layer_notes(recipe, kept_layers(recipe))) notes.push_back(std::move(note));
  return notes;
}

bool is_scenery_layer(const std::string& name) {
  return name.starts_with(kDensityPrefix) || name.starts_with(kCoverPrefix);
}

void tell(const Watcher& watcher, const std::vector<std::string>& notes) {
  if (watcher.note) std::ranges::for_each(notes, watcher.note);
}

/// `wanted` may be empty, and must be if there is a cache.
RunResult run_whole(const Recipe& written, const Files& files, const Watcher& watcher, StepCache* cache,
                    const LayerChoice& wanted) {
  const Recipe recipe = with_repeated_settings(written);
  check_layers(recipe);
  const std::uint64_t stamp = inputs_stamp(written, files);
  Sources sources = read_sources(written, files, cache);
  const Grids grids = plan_grids(recipe, sources);
  const Size result_size = check_size(recipe, grids);
  if (watcher.planned) watcher.planned(result_size);
  tell(watcher, opening_notes(recipe, sources));
  if (watcher.note && !grids.why_whole.empty()) watcher.note(grids.why_whole);

  const Schedule schedule = schedule_run(recipe, sources, grids);
  const Field start = sources.start && !grids.window ? sketch_of(sources.start->terrain.height()) : Field();
  const std::vector<Scatter> inherited =
      sources.start ? sources.start->terrain.scenery().scatters : std::vector<Scatter>();
  Execution execution(recipe, std::move(sources), grids, watcher);
  std::vector<std::string> of_scenery;
  if (wanted) {
    for (const auto& layer : schedule.layers) {
      if (is_scenery_layer(layer.first)) of_scenery.push_back(layer.first);
    }
    std::vector<std::string> names = wanted(schedule.grid);
    names.insert(names.end(), of_scenery.begin(), of_scenery.end());
    execution.run(schedule, names);
  } else {
    execution.run(schedule, cache);
  }
  // A caution has already said why the start loses its shape, and how to keep it.
  const bool explained = execution.cautioned();
  RunResult result = std::move(execution).finish(schedule, stamp);
  result.terrain = with_deferred(std::move(result.terrain), result.deferred, of_scenery);
  // One pass, as Python applies them, is meant to do just what it does.
  if (!start.empty() && !explained && result.steps.size() > 1 && watcher.note) {
    if (const auto note = note_on_lost_start(recipe, start, sketch_of(result.terrain.height())))
      watcher.note(*note);
  }
  tell(watcher, scenery_notes(recipe, inherited, result.terrain));
  return result;
}

}  // namespace

RunPlan plan_run(const Recipe& written, const Files& files, StepCache& cache) {
  const Recipe recipe = with_repeated_settings(written);
  check_layers(recipe);
  const Sources sources = read_sources(written, files, &cache);
  const Grids grids = plan_grids(recipe, sources);
  check_size(recipe, grids);
  return {grids, count_cached_passes(schedule_run(recipe, sources, grids), cache)};
}

Terrain apply_step(const Step& step, const Terrain& terrain, PassContext& context) {
  context.id = step.id;
  return blaming(fmt::format("{}: pass '{}'", step.place, step.id),
                 [&] { return apply_pass(*step.pass, terrain, step.settings, context); });
}

RunResult run_world_stage(Recipe recipe, Sources sources, Grids grids, const Watcher& watcher,
                          StepCache* cache) {
  tell(watcher, opening_notes(recipe, sources));
  grids.window = grids.built = std::nullopt;
  recipe.steps.erase(std::ranges::find(recipe.steps, grids.local_start, &Step::id), recipe.steps.end());
  const Schedule schedule = schedule_run(recipe, sources, grids);
  Execution execution(recipe, std::move(sources), grids, watcher);
  execution.run(schedule, cache);
  return std::move(execution).finish(schedule, 0);
}

RunResult run_recipe(const Recipe& recipe, const Files& files, const Watcher& watcher, StepCache* cache) {
  return run_whole(recipe, files, watcher, cache, nullptr);
}

RunResult run_recipe(const Recipe& recipe, const Files& files, const Watcher& watcher,
                     const LayerChoice& wanted) {
  return run_whole(recipe, files, watcher, nullptr, wanted);
}

}  // namespace hogback
