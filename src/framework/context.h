#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/declare.h"
#include "core/progress.h"
#include "core/terrain.h"
#include "core/text.h"

namespace hogback {

/// Files that the caller has read, by the name that a pass's file parameter gives.
using Inputs = std::map<std::string, Terrain, std::less<>>;

/// Throws an InputError where it was not given.
inline const Terrain& find_input(const Inputs* inputs, const std::string& name) {
  if (inputs == nullptr || !inputs->contains(name))
    throw InputError("the input '" + name + "' was not given");
  return inputs->at(name);
}

/// What a pass works out for the whole map, before it builds a window of it. Only the pass knows its type.
struct Preparation {
  std::shared_ptr<const void> value;
  std::size_t bytes = 0;
};
using Prepare = std::function<Preparation()>;

/// What a pass is given besides its terrain and parameters, and what it reports besides its result.
struct PassContext {
  std::uint64_t seed = 0;
  Progress progress{};
  const Inputs* inputs = nullptr;
  std::optional<Size> final_size{};  ///< the size that the user asked for, if the recipe starts on another
  /// For a pass that starts the local stage: the part of its new grid to build.
  std::optional<Window> window{};
  /// Gives what `prepare` does, or what it gave for an earlier window of the same map.
  std::function<Preparation(const Prepare& prepare)> once_for_map = [](const Prepare& prepare) {
    return prepare();
  };

  /// The layers that the caller will use, if not all. A pass that changes the number of samples may leave out
  /// the others.
  std::optional<std::vector<std::string>> wanted{};

  std::vector<std::pair<std::string, double>> counts{};  ///< for the report
  std::vector<std::string> notes{};                      ///< what the user should know

  std::string id{};  ///< of the step, for a message that tells the user what to set
  /// Says that the pass reshapes the land, and how to prevent it. It is shown only where the land is the
  /// user's own.
  std::string caution{};

  /// What the pass adds to the terrain's features. Under a mask they are left out, as the land may not have
  /// them.
  Features placed{};
  Scenery scenery{};  ///< what it adds to the terrain's

  [[nodiscard]] bool wants(std::string_view layer) const { return !wanted || is_among(layer, *wanted); }
  void count(std::string name, double value) { counts.emplace_back(std::move(name), value); }
};

}  // namespace hogback
