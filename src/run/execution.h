#pragma once

// A run in progress: it does the operations of a schedule in order.

#include "run/reuse.h"
#include "run/runner.h"
#include "run/thrift.h"

namespace hogback {

class Execution {
 public:
  /// All but the sources must outlive it.
  Execution(const Recipe& recipe, Sources sources, const Grids& grids, const Watcher& watcher);

  /// Makes every layer. With a cache, it skips what that holds.
  void run(const Schedule& schedule, StepCache* cache);
  /// Makes only the layers that lead to those `wanted`, and frees each after its last use.
  void run(const Schedule& schedule, const std::vector<std::string>& wanted);

  /// Whether a pass has said that it reshapes the user's own land.
  [[nodiscard]] bool cautioned() const { return cautioned_; }

  [[nodiscard]] RunResult finish(const Schedule& schedule, std::uint64_t stamp) &&;

 private:
  /// Makes the layer now if it was deferred.
  const Terrain::Layer& layer(const std::string& name);
  /// `live` is null if every layer that the operation writes is needed.
  [[nodiscard]] CachedResult compute(const Operation& operation, const LayerSet* live);
  Terrain::Layers run_step(const Operation& operation, const Terrain& given, const LayerSet* live,
                           const std::function<void(double)>& listener, StepRecord& record) const;
  void run_in_bands(std::span<const Operation> passes, const Banding& banding, const LayerSet& live);
  /// Takes an operation's layers and its record.
  void accept(const Operation& operation, CachedResult result, bool reused);
  void report(const Operation& operation, StepRecord record, bool reused);
  void tell_progress(const Operation& operation, double done) const;

  const Recipe& recipe_;
  Inputs inputs_;
  const Grids& grids_;
  const Watcher& watcher_;
  StepCache* cache_ = nullptr;
  Terrain::Layers layers_;  // only those that are needed, where operations were skipped
  DeferredLayers deferred_;
  LayerKeys keys_;  // of the layers that operations made
  Features features_;
  Scenery scenery_;
  std::vector<StepReport> steps_;
  bool cautioned_ = false;
};

}  // namespace hogback
