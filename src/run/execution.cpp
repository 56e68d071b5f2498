#include "run/execution.h"

#include <fmt/format.h>

#include <chrono>

#include "core/hash.h"
#include "filter/resample.h"

namespace hogback {
namespace {

/// Does the work, and adds the time that it takes to the record.
void timed(StepRecord& record, const std::atomic<bool>* stop, const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  with_cancellation(stop, work);
  record.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

Terrain::Layers make_layers(const Operation& operation, const Terrain& given) {
  if (operation.kind == Operation::Kind::plain)
    return Terrain(operation.grid, Field(operation.size, 0.0F)).layers();
  if (operation.kind == Operation::Kind::resize)
    return resample(given, operation.size, Overshoot::removed).layers();
  const std::string& name = operation.reads.front();
  return {{name, carry_layer(name, given.share(name), operation.grid, operation.size, operation.window)}};
}

}  // namespace

Execution::Execution(const Recipe& recipe, Sources sources, const Grids& grids, const Watcher& watcher)
    : recipe_(recipe), inputs_(std::move(sources.inputs)), grids_(grids), watcher_(watcher) {
  if (!sources.start) return;
  scenery_ = sources.start->terrain.scenery();
  layers_ = sources.start->terrain.layers();
  features_ = sources.start->terrain.features();
}

void Execution::run(const Schedule& schedule, StepCache* cache) {
  cache_ = cache;
  CachedResults cached(schedule.operations.size());
  if (cache_ != nullptr) {
    cached = choose_reuse(schedule, *cache_);
    if (std::ranges::any_of(cached, [](const auto& result) { return !result; })) cache_->next_run();
  }
  const KeepPages pages;
  for (std::size_t n = 0; n < cached.size(); ++n) {
    const Operation& operation = schedule.operations[n];
    std::optional<CachedResult> result = std::exchange(cached[n], std::nullopt);
    const bool reused = result.has_value();
    accept(operation, reused ? std::move(*result) : compute(operation, nullptr), reused);
  }
}

void Execution::run(const Schedule& schedule, const std::vector<std::string>& wanted) {
  const std::span<const Operation> operations = schedule.operations;
  const std::vector<LayerSet> live = live_layers(schedule, wanted);
  const KeepPages pages;
  for (std::size_t n = 0; n < operations.size(); ++n) {
    const Operation& operation = operations[n];
    const auto is_live = [&](const auto& layer) { return live[n].contains(layer.first); };
    const bool needed =
        operation.kind == Operation::Kind::pass || std::ranges::any_of(operation.writes, is_live);
    if (const Banding banding = plan_bands(operations.subspan(n)); banding.passes > 0) {
      run_in_bands(operations.subspan(n, banding.passes), banding, live[n + banding.passes - 1]);
      n += banding.passes - 1;
    } else if (needed && operation.kind == Operation::Kind::carry) {
      const std::string& name = operation.reads.front();
      const DeferredLayer later{layer(name), operation.grid, operation.size, operation.window};
      layers_.erase(name);
      deferred_.emplace(name, later);
    } else if (needed) {
      accept(operation, compute(operation, &live[n]), false);
    }
    std::erase_if(layers_, std::not_fn(is_live));
    std::erase_if(deferred_, std::not_fn(is_live));
  }
}

RunResult Execution::finish(const Schedule& schedule, std::uint64_t stamp) && {
  Terrain terrain(schedule.grid, layers_);
  std::vector<std::string> missing;
  for (const auto& made : schedule.layers) {
    if (!layers_.contains(made.first)) missing.push_back(made.first);
  }
  terrain.withhold(std::move(missing));
  terrain.set_features(std::move(features_));
  scenery_.add({.palette = recipe_.start.palette.value_or("")});
  terrain.set_scenery(std::move(scenery_));
  return {std::move(terrain), std::move(steps_), std::move(inputs_), stamp, std::move(deferred_)};
}

const Terrain::Layer& Execution::layer(const std::string& name) {
  if (const auto later = deferred_.extract(name))
    with_cancellation(watcher_.stop, [&] { layers_[name] = later.mapped().values(name); });
  return layers_.at(name);
}

CachedResult Execution::compute(const Operation& operation, const LayerSet* live) {
  CachedResult result;
  timed(result.record, watcher_.stop, [&] {
    Terrain given(operation.grid, Terrain::Layers());
    for (const std::string& name : operation.reads) given.set_shared(name, layer(name));
    result.layers = operation.kind != Operation::Kind::pass
                        ? make_layers(operation, given)
                        : run_step(
                              operation, given, live, [&](double done) { tell_progress(operation, done); },
                              result.record);
  });
  return result;
}

Terrain::Layers Execution::run_step(const Operation& operation, const Terrain& given, const LayerSet* live,
                                    const std::function<void(double)>& listener, StepRecord& record) const {
  const Step& step = *operation.step;
  PassContext context{hash(recipe_.seed, step.id), Progress(watcher_.stop, listener), &inputs_,
                      grids_.final_size_for(step), operation.window};
  std::vector<std::string>& wanted = context.wanted.emplace();
  for (const auto& written : operation.writes) {
    if (live == nullptr || live->contains(written.first)) wanted.push_back(written.first);
  }
  if (cache_ != nullptr && operation.window) {
    context.once_for_map = [&](const Prepare& prepare) {
      if (std::optional<Preparation> kept = cache_->find<Preparation>(operation.map_key)) return *kept;
      Preparation made = prepare();
      cache_->keep(operation.map_key, made);
      return made;
    };
  }
  Terrain land = given;
  land.set_features(features_);
  land = apply_step(step, land, context);
  record.caution = std::move(context.caution);
  record.placed = std::move(context.placed);
  record.scenery = std::move(context.scenery);
  record.counts = std::move(context.counts);
  for (std::string& note : context.notes) {
    if (!is_among(note, record.notes)) record.notes.push_back(std::move(note));
  }
  return land.layers();
}

void Execution::run_in_bands(std::span<const Operation> passes, const Banding& banding,
                             const LayerSet& live) {
  const Grid& grid = passes.front().grid;
  std::map<std::string, Field> made;
  for (const Operation& pass : passes) {
    for (const auto& written : pass.writes) {
      if (live.contains(written.first)) made.try_emplace(written.first, grid.size);
    }
  }
  std::vector<CachedResult> results(passes.size());
  for (const Window& band : banding.bands) {
    const Window outer = band.grown(banding.margin, grid.size);
    Terrain::Layers layers;
    for (std::size_t n = 0; n < passes.size(); ++n) {
      timed(results[n].record, watcher_.stop, [&] {
        Terrain given(grid.part(outer), Terrain::Layers());
        for (const std::string& name : passes[n].reads) {
          if (!layers.contains(name)) {
            layers[name] = deferred_.contains(name)
                               ? deferred_.at(name).values(name, outer)
                               : std::make_shared<const Field>(crop(*layers_.at(name), outer));
          }
          given.set_shared(name, layers.at(name));
        }
        for (auto& [name, values] : run_step(passes[n], given, nullptr, {}, results[n].record))
          layers[name] = std::move(values);
      });
    }
    for (auto& each : made) {
      const Field& part = *layers.at(each.first);
      for_rows(band.size.height, [&](int y) {
        std::copy_n(part.row(band.y - outer.y + y), part.width(), each.second.row(band.y + y));
      });
    }
    tell_progress(passes.front(), static_cast<double>(band.end_y()) / grid.size.height);
  }
  for (std::size_t n = 0; n < passes.size(); ++n) {
    tell_progress(passes[n], 1);
    accept(passes[n], std::move(results[n]), false);
  }
  for (auto& [name, values] : made) layers_[name] = std::make_shared<const Field>(std::move(values));
}

void Execution::accept(const Operation& operation, CachedResult result, bool reused) {
  for (const auto& [name, key] : operation.writes) {
    layers_.erase(name);
    deferred_.erase(name);
    keys_.erase(name);
    if (const auto values = result.layers.find(name); values != result.layers.end()) {
      layers_[name] = std::move(values->second);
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

void Execution::report(const Operation& operation, StepRecord record, bool reused) {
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
    watcher_.note(fmt::format("pass '{}', on {}: {}", step.id, recipe_.start.file->string(), record.caution));
    cautioned_ = true;
  }
}

void Execution::tell_progress(const Operation& operation, double done) const {
  if (watcher_.progress) watcher_.progress(*operation.step, done);
}

}  // namespace hogback
