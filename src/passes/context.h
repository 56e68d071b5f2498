#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/declare.h"
#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

/// Files that the caller has read, by the name that a pass's file parameter gives.
using Inputs = std::map<std::string, Terrain, std::less<>>;

/// Throws an InputError where it was not given.
inline const Terrain& find_input(const Inputs* inputs, const std::string& name) {
  if (inputs == nullptr || !inputs->contains(name))
    throw InputError("the input '" + name + "' was not given");
  return inputs->at(name);
}

/// A layer that the terrain may lack.
inline Varying layer_or_absent(const Terrain& terrain, std::string_view name) {
  return {absent_value(name), terrain.find(name) != nullptr ? terrain.share(name) : nullptr};
}

/// All that a pass gets besides its terrain and parameters, and all that it says besides its result.
struct PassContext {
  std::uint64_t seed = 0;
  Progress progress{};
  const Inputs* inputs = nullptr;
  std::optional<Size> final_size{};  ///< that the user asked for, where the recipe starts on another grid

  std::vector<std::pair<std::string, double>> counts{};  ///< for the report
  std::vector<std::string> notes{};                      ///< what the user should know

  void count(std::string name, double value) { counts.emplace_back(std::move(name), value); }
};

}  // namespace hogback
