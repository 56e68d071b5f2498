#include "run/runner.h"

#include <fmt/format.h>

#include <chrono>

#include "core/hash.h"
#include "filter/resample.h"
#include "recipe/repeats.h"
#include "run/reuse.h"
#include "run/scenery_notes.h"
#include "run/surprises.h"

namespace hogback {
namespace {

/// A run in progress.
class Execution {
 public:
  Execution(const Recipe& recipe, Sources sources, const Grids& grids, const Watcher& watcher,
            StepCache* cache)
      : recipe_(recipe), inputs_(std::move(sources.inputs)), grids_(grids), watcher_(watcher), cache_(cache) {
    if (!sources.start) return;
    scenery_ = sources.start->terrain.scenery();
    layers_ = sources.start->terrain.layers();
    features_ = sources.start->terrain.features();
  }

  void run(const Schedule& schedule) {
    CachedResults cached(schedule.operations.size());
    if (cache_ != nullptr) {
      cached = choose_reuse(schedule, *cache_);
      if (std::ranges::any_of(cached, [](const auto& result) { return !result; })) cache_->next_run();
    }
    const KeepPages pages;
    for (std::size_t n = 0; n < cached.size(); ++n)
      advance(schedule.operations[n], std::exchange(cached[n], std::nullopt));
  }

  /// Runs the operation, unless its result is given.
  void advance(const Operation& operation, std::optional<CachedResult> cached) {
    const bool reused = cached.has_value();
    CachedResult result = reused ? std::move(*cached) : compute(operation);
    for (const auto& [name, key] : operation.writes) {
      layers_.erase(name);
      keys_.erase(name);
      if (const auto layer = result.layers.find(name); layer != result.layers.end()) {
        layers_[name] = std::move(layer->second);
        keys_[name] = key;
      }
    }
    if (cache_ != nullptr) {
      cache_->keep(operation.key, result.record);
      // The layers that are still in use are kept afresh, so that the cache drops the replaced ones first.
      for (const auto& [name, key] : keys_) cache_->keep(key, layers_.at(name));
    }
    features_.insert(features_.end(), result.record.placed.begin(), result.record.placed.end());
    scenery_.add(result.record.scenery);
    report(operation, std::move(result.record), reused);
  }

  [[nodiscard]] bool cautioned() const { return cautioned_; }

  [[nodiscard]] RunResult finish(const Grid& grid, std::uint64_t stamp) && {
    Terrain terrain(grid, layers_);
    terrain.set_features(std::move(features_));
    scenery_.add({.palette = recipe_.start.palette.value_or("")});
    terrain.set_scenery(std::move(scenery_));
    return {std::move(terrain), std::move(steps_), std::move(inputs_), stamp};
  }

 private:
  [[nodiscard]] CachedResult compute(const Operation& operation) const {
    Terrain given(operation.grid, Terrain::Layers());
    for (const std::string& name : operation.reads) given.set_shared(name, layers_.at(name));
    given.set_features(features_);
    CachedResult result;
    const auto began = std::chrono::steady_clock::now();
    with_cancellation(watcher_.stop, [&] {
      result.layers = operation.kind == Operation::Kind::pass ? run_step(operation, given, result.record)
                                                              : make_layers(operation, given);
    });
    result.record.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return result;
  }

  static Terrain::Layers make_layers(const Operation& operation, const Terrain& given) {
    if (operation.kind == Operation::Kind::plain)
      return Terrain(operation.grid, Field(operation.size, 0.0F)).layers();
    if (operation.kind == Operation::Kind::resize)
      return resample(given, operation.size, Overshoot::removed).layers();
    const std::string& name = operation.reads.front();
    return {{name, carry_layer(name, given.share(name), operation.grid, operation.size, operation.window)}};
  }

  Terrain::Layers run_step(const Operation& operation, const Terrain& given, StepRecord& record) const {
    const Step& step = *operation.step;
    const auto listener = [&](double done) {
      if (watcher_.progress) watcher_.progress(step, done);
    };
    PassContext context{hash(recipe_.seed, step.id), Progress(watcher_.stop, listener), &inputs_,
                        grids_.final_size_for(step), operation.window};
    if (cache_ != nullptr && operation.window) {
      context.once_for_map = [&](const Prepare& prepare) {
        if (std::optional<Preparation> kept = cache_->find<Preparation>(operation.map_key)) return *kept;
        Preparation made = prepare();
        cache_->keep(operation.map_key, made);
        return made;
      };
    }
    const Terrain after = apply_step(step, given, context);
    record.caution = std::move(context.caution);
    record.placed = std::move(context.placed);
    record.scenery = std::move(context.scenery);
    record.counts = std::move(context.counts);
    record.notes = std::move(context.notes);
    return after.layers();
  }

  void report(const Operation& operation, StepRecord record, bool reused) {
    if (operation.step == nullptr) return;
    if (operation.kind == Operation::Kind::carry) {
      steps_.back().seconds += record.seconds;
      return;
    }
    const Step& step = *operation.step;
    steps_.push_back(
        {step.id, std::string(step.pass->about.kind), record.seconds, std::move(record.counts), reused});
    for (const std::string& note : record.notes) {
      if (watcher_.note) watcher_.note(fmt::format("pass '{}': {}", step.id, note));
    }
    // One pass, as Python applies them, is meant to do just what it does.
    if (watcher_.note && !record.caution.empty() && recipe_.start.file && recipe_.steps.size() > 1) {
      watcher_.note(
          fmt::format("pass '{}', on {}: {}", step.id, recipe_.start.file->string(), record.caution));
      cautioned_ = true;
    }
  }

  const Recipe& recipe_;
  Inputs inputs_;
  const Grids& grids_;
  const Watcher& watcher_;
  StepCache* cache_;
  Terrain::Layers layers_;  // only those that are needed, where operations were skipped
  LayerKeys keys_;          // of those that operations made
  Features features_;
  Scenery scenery_;
  std::vector<StepReport> steps_;
  bool cautioned_ = false;
};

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

void tell(const Watcher& watcher, const std::vector<std::string>& notes) {
  if (watcher.note) std::ranges::for_each(notes, watcher.note);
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
  Execution execution(recipe, std::move(sources), grids, watcher, cache);
  execution.run(schedule);
  return std::move(execution).finish(schedule.grid, 0);
}

RunResult run_recipe(const Recipe& written, const Files& files, const Watcher& watcher, StepCache* cache) {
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
  Execution execution(recipe, std::move(sources), grids, watcher, cache);
  execution.run(schedule);
  // A caution has already said why the start loses its shape, and how to keep it.
  const bool explained = execution.cautioned();
  RunResult result = std::move(execution).finish(schedule.grid, stamp);
  // One pass, as Python applies them, is meant to do just what it does.
  if (!start.empty() && !explained && result.steps.size() > 1 && watcher.note) {
    if (const auto note = note_on_lost_start(recipe, start, sketch_of(result.terrain.height())))
      watcher.note(*note);
  }
  tell(watcher, scenery_notes(recipe, inherited, result.terrain));
  return result;
}

}  // namespace hogback
