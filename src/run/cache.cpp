#include "run/cache.h"

namespace hogback {
namespace {

/// Enough to undo several edits without running anything.
constexpr std::uint64_t kRunsRemembered = 12;

/// The large things that an item holds, and the bytes of each.
std::vector<std::pair<const void*, std::size_t>> parts_of(const StepCache::Item& item) {
  std::vector<std::pair<const void*, std::size_t>> parts;
  const auto add = [&](const Terrain::Layer& layer) {
    parts.emplace_back(layer.get(), layer->cells() * sizeof(float));
  };
  if (const auto* layer = std::get_if<Terrain::Layer>(&item)) add(*layer);
  if (const auto* source = std::get_if<Source>(&item)) {
    for (const auto& entry : source->terrain.layers()) add(entry.second);
  }
  if (const auto* prepared = std::get_if<Preparation>(&item))
    parts.emplace_back(prepared->value.get(), prepared->bytes);
  return parts;
}

}  // namespace

StepCache::Entry* StepCache::touch(Key key) {
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  entries_.front().last_run = run_;
  return &entries_.front();
}

std::optional<StepCache::Item> StepCache::find_item(Key key) {
  const std::scoped_lock lock(mutex_);
  const Entry* entry = touch(key);
  return entry != nullptr ? std::optional(entry->item) : std::nullopt;
}

void StepCache::keep(Key key, Item item) {
  const std::scoped_lock lock(mutex_);
  const auto* prepared = std::get_if<Preparation>(&item);
  if (touch(key) != nullptr || (prepared != nullptr && prepared->bytes > most_bytes_ / 2)) return;
  count_bytes(item, 1);
  entries_.push_front({key, std::move(item), run_});
  index_[key] = entries_.begin();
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

void StepCache::count_bytes(const Item& item, int change) {
  for (const auto& [part, bytes] : parts_of(item)) {
    int& uses = uses_[part];
    if (uses == 0) bytes_ += bytes;
    uses += change;
    if (uses > 0) continue;
    bytes_ -= bytes;
    uses_.erase(part);
  }
}

void StepCache::trim() {
  for (auto entry = entries_.end(); entry != entries_.begin();) {
    --entry;
    const bool expired = entry->last_run + kRunsRemembered < run_;
    if (!expired && bytes_ <= most_bytes_) return;
    // A record takes next to no room, and lets a run skip a step whose layers nothing needs any more.
    if (!expired && std::holds_alternative<StepRecord>(entry->item)) continue;
    count_bytes(entry->item, -1);
    index_.erase(entry->key);
    entry = entries_.erase(entry);
  }
}

}  // namespace hogback
