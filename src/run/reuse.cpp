#include "run/reuse.h"

#include "run/thrift.h"

namespace hogback {
namespace {

/// Looking an item up marks it as just used. Going in the order of the run therefore makes a full cache drop
/// the layers of early steps before those of late ones.
CachedResults find_results(const Schedule& schedule, StepCache& cache) {
  CachedResults results;
  for (const Operation& operation : schedule.operations) {
    std::optional<CachedResult>& result = results.emplace_back();
    std::optional<StepRecord> record = cache.find<StepRecord>(operation.key);
    if (!record) continue;
    result = CachedResult{std::move(*record), {}};
    for (const auto& [name, key] : operation.writes) {
      if (std::optional<Terrain::Layer> layer = cache.find<Terrain::Layer>(key))
        result->layers[name] = *layer;
    }
  }
  return results;
}

}  // namespace

CachedResults choose_reuse(const Schedule& schedule, StepCache& cache) {
  CachedResults results = find_results(schedule, cache);
  LayerSet needed;
  for (const auto& layer : schedule.layers) needed.insert(layer.first);
  for (std::size_t n = results.size(); n-- > 0;) {
    const Operation& operation = schedule.operations[n];
    std::optional<CachedResult>& result = results[n];
    for (const auto& written : operation.writes) {
      const bool is_needed = needed.erase(written.first) > 0;
      if (result && !is_needed) result->layers.erase(written.first);
      if (result && is_needed && !result->layers.contains(written.first)) result.reset();
    }
    if (!result) needed.insert(operation.reads.begin(), operation.reads.end());
  }
  return results;
}

std::size_t count_cached_passes(const Schedule& schedule, StepCache& cache) {
  const CachedResults results = find_results(schedule, cache);
  LayerSet missing;
  std::size_t passes = 0;
  std::size_t cached = 0;
  for (std::size_t n = 0; n < results.size() && results[n]; ++n) {
    const Operation& operation = schedule.operations[n];
    for (const auto& written : operation.writes) {
      missing.erase(written.first);
      if (!results[n]->layers.contains(written.first)) missing.insert(written.first);
    }
    if (operation.kind == Operation::Kind::pass) ++passes;
    const bool ends_step = n + 1 == results.size() || schedule.operations[n + 1].step != operation.step;
    if (ends_step && missing.empty()) cached = passes;
  }
  return cached;
}

}  // namespace hogback
