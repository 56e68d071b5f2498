#pragma once

// Decides which of a run's operations the cache makes unnecessary.

#include "run/operations.h"

namespace hogback {

/// What the cache holds of one operation.
struct CachedResult {
  StepRecord record;
  Terrain::Layers layers;
};

/// One for each operation. Nothing stands for an operation that must run.
using CachedResults = std::vector<std::optional<CachedResult>>;

/// An operation is skipped if the cache holds each of its layers that the result, or a later operation that
/// runs, needs. Only those layers are returned.
CachedResults choose_reuse(const Schedule& schedule, StepCache& cache);

/// The largest number of passes, from the first, after which the cache holds the whole terrain.
std::size_t count_cached_passes(const Schedule& schedule, StepCache& cache);

}  // namespace hogback
