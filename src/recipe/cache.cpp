#include "recipe/cache.h"

namespace hogback {
namespace {

/// Enough to undo several edits without running anything.
constexpr std::uint64_t kRunsRemembered = 12;

}  // namespace

std::optional<Stage> StepCache::find(std::uint64_t key) {
  const std::scoped_lock lock(mutex_);
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.key == key; });
  if (found == entries_.end()) return std::nullopt;
  found->last_run = run_;
  entries_.splice(entries_.begin(), entries_, found);
  return found->stage;
}

void StepCache::keep(std::uint64_t key, const Stage& stage) {
  const std::scoped_lock lock(mutex_);
  entries_.push_front({key, stage, run_});
  count_layers(stage.terrain, 1);
  trim();
}

void StepCache::next_run() {
  const std::scoped_lock lock(mutex_);
  ++run_;
  trim();
}

std::size_t StepCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

void StepCache::count_layers(const Terrain& terrain, int change) {
  for (const std::string& name : terrain.layer_names()) {
    const Field* layer = terrain.find(name);
    const std::size_t bytes = layer->cells() * sizeof(float);
    int& uses = uses_[layer];
    if (uses == 0) bytes_ += bytes;
    uses += change;
    if (uses > 0) continue;
    bytes_ -= bytes;
    uses_.erase(layer);
  }
}

void StepCache::trim() {
  while (!entries_.empty() && (bytes_ > most_bytes_ || entries_.back().last_run + kRunsRemembered < run_)) {
    count_layers(entries_.back().stage.terrain, -1);
    entries_.pop_back();
  }
}

}  // namespace hogback
