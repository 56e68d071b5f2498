#include "run/world.h"

#include <fmt/format.h>

#include <chrono>

#include "core/hash.h"
#include "core/text.h"
#include "filter/resample.h"
#include "recipe/repeats.h"
#include "run/embed.h"
#include "run/stages.h"

namespace hogback {

World::World(const Recipe& recipe, const Files& files, StepCache* cache)
    : written_(recipe),
      recipe_(with_repeated_settings(recipe)),
      files_(files),
      cache_(cache),
      layers_(check_layers(recipe_)),
      stamp_(inputs_stamp(recipe, files)),
      sources_(read_sources(recipe, files, cache)),
      grids_(plan_grids(recipe_, sources_)) {
  std::erase(layers_, kSlope);
  map_ = final_grid(grids_, recipe_);
  grid_ = grids_.window ? map_.part(*grids_.window) : map_;
  why_whole_ = why_not_local(grids_, recipe_);
  if (why_whole_.empty()) {
    check_size(recipe_, with_window(grids_, recipe_, {0, 0, {1, 1}}));
  } else {
    blaming("the map must be built whole, because " + why_whole_, [&] { check_size(recipe_, grids_); });
  }
}

RunResult World::run_stage(const Watcher& watcher) const {
  if (why_whole_.empty()) {
    RunResult stage = run_world_stage(recipe_, sources_, grids_, watcher, cache_);
    stage.stamp = stamp_;
    return stage;
  }
  if (watcher.note && !grids_.window)
    watcher.note("the parts are cut from the whole map, because " + why_whole_);
  return run_recipe(written_, files_, watcher, cache_);
}

void World::set_stage(Terrain stage) { stage_ = std::make_shared<Stage>(std::move(stage)); }

bool World::share_stage(const World& other) {
  const auto enlarges = [](const World& world) {
    return world.why_whole_.empty() && world.stage_size() != world.map_.size;
  };
  if (!enlarges(*this) || !enlarges(other) || stage_size() != other.stage_size()) return false;
  stage_ = other.stage_;
  return true;
}

Size World::stage_size() const { return grid_before(grids_.local_start, grids_, recipe_).size; }

const Terrain& World::stage() const {
  if (!stage_) throw std::logic_error("the world has not been given its stage");
  return stage_->terrain;
}

std::vector<const Step*> World::steps_for(std::vector<std::string>& layers) const {
  std::vector<const Step*> steps;
  const auto needed = [&](const std::string& name) { return is_among(name, layers); };
  for (std::size_t n = recipe_.steps.size(); n-- > 0;) {
    const Step& step = recipe_.steps[n];
    const std::vector<std::string> writes = layers_written(*step.pass, step.settings);
    const bool first = step.id == grids_.local_start;
    const bool every = step.pass->about.edits_every_layer;
    // A step that writes no layer adds to the scenery.
    if (!recipe_.runs(step) || !(first || every || writes.empty() || std::ranges::any_of(writes, needed)))
      continue;
    steps.insert(steps.begin(), &step);
    const std::vector<std::string> given = every ? layers_ : layers_given(*step.pass, step.settings);
    layers.insert(layers.end(), given.begin(), given.end());
    if (first) break;
  }
  return steps;
}

Preparation World::prepared(const Prepare& prepare) const {
  const std::scoped_lock lock(stage_->mutex);
  if (!stage_->preparation) stage_->preparation = prepare();
  return *stage_->preparation;
}

RunResult World::part(const Window& window, const std::vector<std::string>& wanted,
                      const Watcher& watcher) const {
  static_cast<void>(grid_.part(window));
  checked_size(window.size.width, window.size.height);
  const bool whole = !why_whole_.empty();
  const Window inner =
      whole ? window : Window{grid_.place().x + window.x, grid_.place().y + window.y, window.size};
  // The slope of a sample depends on its neighbours.
  const bool slope = is_among(kSlope, wanted);
  const Window outer = inner.grown(slope ? 1 : 0, whole ? grid_.size : map_.size);
  RunResult result = whole ? RunResult{crop(stage(), outer), {}} : built(outer, wanted, watcher);
  if (!slope) return result;
  result.terrain.set_shared(kPartSlope, read_layer(result.terrain, kSlope));
  result.terrain = crop(result.terrain, inner.counted_from(outer));
  return result;
}

RunResult World::built(const Window& on_map, const std::vector<std::string>& wanted,
                       const Watcher& watcher) const {
  const Terrain& stage = this->stage();
  const Grids grids = with_window(grids_, recipe_, on_map);
  check_size(recipe_, grids);
  std::vector<std::string> layers = wanted;
  layers.emplace_back(kHeight);
  const std::vector<const Step*> steps = steps_for(layers);
  Terrain::Layers given = stage.layers();
  std::erase_if(given, [&](const auto& layer) { return !is_among(layer.first, layers); });

  RunResult result{Terrain(stage.grid(), given), {}};
  Terrain& land = result.terrain;
  land.take_placed(stage);
  const KeepPages pages;
  for (const Step* step : steps) {
    PassContext context{hash(recipe_.seed, step->id), Progress(watcher.stop, {}), &sources_.inputs,
                        grids.final_size_for(*step), grids.window_for(*step)};
    if (context.window) context.once_for_map = [&](const Prepare& prepare) { return prepared(prepare); };
    const auto began = std::chrono::steady_clock::now();
    with_cancellation(watcher.stop, [&] { land = apply_step(*step, land, context); });
    result.steps.push_back({step->id,
                            std::string(step->pass->about.kind),
                            std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(),
                            {}});
    for (const std::string& note : context.notes) {
      if (watcher.note) watcher.note(fmt::format("pass '{}': {}", step->id, note));
    }
  }
  const Window made = grids.built.value_or(on_map);
  if (made != on_map) land = crop(land, on_map.counted_from(made));
  return result;
}

Terrain World::overview() const {
  const Terrain& stage = this->stage();
  if (!why_whole_.empty() || !grid_.placement) return stage;
  const auto span = [](int first, int count, int map, int samples) {
    const auto from = static_cast<int>(std::int64_t{first} * samples / map);
    const auto to = static_cast<int>(std::int64_t{first + count} * samples / map);
    return std::pair(from, std::min(to + 1, samples) - from);
  };
  const auto [x, width] = span(grid_.placement->x, grid_.size.width, map_.size.width, stage.size().width);
  const auto [y, height] = span(grid_.placement->y, grid_.size.height, map_.size.height, stage.size().height);
  return crop(stage, {x, y, {width, height}});
}

LargeLand World::land(const Watcher& watcher) const {
  return {grid_, layers_,
          [this, watcher](const Window& window, const std::vector<std::string>& wanted) {
            return part(window, wanted, watcher).terrain;
          },
          [this] { return overview(); }};
}

}  // namespace hogback
