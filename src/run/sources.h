#pragma once

// All that a run takes from outside its recipe.

#include "recipe/recipe.h"
#include "run/cache.h"

namespace hogback {

struct Sources {
  std::optional<Source> start{};  ///< the starting file, at its own size
  Inputs inputs{};                ///< the files that the passes read
  std::map<std::string, Key> input_keys{};
  std::vector<std::string> notes{};  ///< on all of them
  std::optional<Start> cropped{};  ///< takes the place of the recipe's, where only part of its file was read
};

/// Reads the recipe's files, through the cache if there is one. Throws an InputError for one that is missing
/// or bad.
Sources read_sources(const Recipe& recipe, const Files& files, StepCache* cache);

/// A number that changes whenever a file that the recipe reads does.
std::uint64_t inputs_stamp(const Recipe& recipe, const Files& files);

}  // namespace hogback
