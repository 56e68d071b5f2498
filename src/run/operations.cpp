#include "run/operations.h"

#include "core/hash.h"
#include "core/text.h"
#include "filter/resample.h"

namespace hogback {
namespace {

using Kind = Operation::Kind;

class Scheduler {
 public:
  Scheduler(const Sources& sources, const Grids& grids)
      : sources_(sources), grids_(grids), grid_(grids.first) {
    if (!sources.start) {
      add({Kind::plain, nullptr, grid_, grid_.size, {}}, {std::string(kHeight)});
      return;
    }
    grid_ = sources.start->terrain.grid();
    layers_ = sources.start->keys;
    for (const std::string& name : sources.start->terrain.layer_names()) layers_.try_emplace(name);
  }

  /// Takes a starting file to the size of the first pass's grid. Later calls do nothing.
  void take_first_size() {
    const Size size = grids_.first.size;
    if (std::exchange(sized_, true) || size == grid_.size) return;
    const std::vector<std::string> together = existing(kResampledTogether);
    add({Kind::resize, nullptr, grid_, size, together}, together);
    carry_all_but(together, nullptr, size);
    grid_ = grid_.resized(size);
  }

  void add_step(const Step& step, std::uint64_t seed) {
    const Pass& pass = *step.pass;
    const Grid after = grid_after(pass, grid_, step.settings, grids_.final_size_for(step));
    const std::optional<Window> window = grids_.window_for(step);
    std::vector<std::string> reads = existing(layers_given(pass, step.settings));
    if (pass.about.edits_every_layer) {
      reads.clear();
      for (const auto& layer : layers_) reads.push_back(layer.first);
    }
    std::vector<std::string> writes = layers_written(pass, step.settings);
    // The pass that starts the local stage leaves its other inputs to be carried.
    std::ranges::copy_if(reads, std::back_inserter(writes), [&](const std::string& name) {
      if (pass.world_cell)
        return is_among(name, kResampledTogether) || is_among(name, pass.about.keeps_current);
      return pass.new_size || pass.about.edits_every_layer;
    });
    add({Kind::pass, &step, grid_, after.size, reads, step_key(step, seed), window}, writes);
    if (after.size != grid_.size || window) carry_all_but(writes, &step, after.size, window);
    grid_ = window ? after.part(*window) : after;
  }

  /// Cuts the wanted window out of what has been built.
  void crop_to_window() {
    if (!grids_.window || grids_.window->size == grid_.size) return;
    Window window = *grids_.window;
    if (grids_.built) window = window.counted_from(*grids_.built);
    for (const auto& layer : layers_)
      add({Kind::crop, nullptr, grid_, grid_.size, {layer.first}, 0, window}, {layer.first});
    grid_ = grid_.part(window);
  }

  [[nodiscard]] Schedule finish() && {
    return {std::move(operations_), std::move(grid_), std::move(layers_)};
  }

 private:
  template <class Names>
  [[nodiscard]] std::vector<std::string> existing(const Names& names) const {
    std::vector<std::string> found;
    for (const std::string_view name : names) {
      if (layers_.contains(name)) found.emplace_back(name);
    }
    return found;
  }

  [[nodiscard]] Key step_key(const Step& step, std::uint64_t seed) const {
    Key key = hash(hash(seed, step.id), step.pass->about.kind);
    for (const auto& setting : step.settings) key = hash(key, value_text(setting.second));
    for (const std::string& file : file_settings(step)) {
      const auto input = sources_.input_keys.find(file);
      key = hash(key, input != sources_.input_keys.end() ? input->second : 0);
    }
    return key;
  }

  /// Completes the operation's key with its grids and what it reads.
  void add(Operation operation, const std::vector<std::string>& writes) {
    Key& key = operation.key;
    for (const Key part :
         {static_cast<Key>(operation.kind), grid_key(operation.grid), grid_key({operation.size})})
      key = hash(key, part);
    for (const std::string& name : operation.reads) key = hash(hash(key, name), layers_.at(name));
    operation.map_key = hash(key, "any window");
    if (operation.window) key = hash(key, grid_key(Grid{operation.size}.part(*operation.window)));
    for (const std::string& name : writes) layers_[name] = operation.writes[name] = hash(key, name);
    operations_.push_back(std::move(operation));
  }

  void carry_all_but(const std::vector<std::string>& done, const Step* step, Size size,
                     const std::optional<Window>& window = {}) {
    for (const auto& layer : layers_) {
      if (!is_among(layer.first, done))
        add({Kind::carry, step, grid_, size, {layer.first}, 0, window}, {layer.first});
    }
  }

  const Sources& sources_;
  const Grids& grids_;
  Grid grid_;
  LayerKeys layers_;
  bool sized_ = false;
  std::vector<Operation> operations_;
};

}  // namespace

Schedule schedule_run(const Recipe& recipe, const Sources& sources, const Grids& grids) {
  Scheduler scheduler(sources, grids);
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    if (!step.pass->about.wants_raw_input) scheduler.take_first_size();
    scheduler.add_step(step, recipe.seed);
  }
  scheduler.take_first_size();
  scheduler.crop_to_window();
  return std::move(scheduler).finish();
}

}  // namespace hogback
