#pragma once

// How a run whose caller wants only some layers keeps its memory low. See "Memory" in docs/architecture.md.

#include <set>
#include <span>

#include "run/operations.h"

namespace hogback {

using LayerSet = std::set<std::string, std::less<>>;

/// For each operation, the layers that are still needed after it, if only `wanted` are at the end.
std::vector<LayerSet> live_layers(const Schedule& schedule, const std::vector<std::string>& wanted);

/// Consecutive passes that are all given one band of rows, and then the next.
struct Banding {
  std::size_t passes = 0;
  int margin = 0;               ///< the rows beyond a band that can change it
  std::vector<Window> bands{};  ///< without their margins
};

/// For the passes at the head of `operations`. It has none where bands would not help.
Banding plan_bands(std::span<const Operation> operations);

}  // namespace hogback
