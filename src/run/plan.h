#pragma once

// What can be known of a run before it starts, so that a bad one is refused at once.

#include "recipe/layers.h"
#include "recipe/recipe.h"
#include "run/sources.h"

namespace hogback {

/// The grids that a run goes between.
struct Grids {
  Grid first;                      ///< the grid that the first pass works on
  std::optional<Size> final_size;  ///< the size that the user asked for, if the recipe starts on another

  std::vector<std::string> world_steps{};  ///< the ids of the steps before the local stage, if there is one
  std::string local_start{};               ///< the id of the step that starts it
  std::optional<Size> world_size{};        ///< what the steps before it take for the final size
  std::optional<Window> window{};          ///< the part of the final grid that is wanted
  /// The part that the local stage builds, which has a margin for the reach of its passes. Without it, a
  /// window is cut from the whole map.
  std::optional<Window> built{};
  std::string why_whole{};  ///< what keeps a window from being built alone

  [[nodiscard]] std::optional<Size> final_size_for(const Step& step) const;
  /// `built`, if this step starts the local stage.
  [[nodiscard]] std::optional<Window> window_for(const Step& step) const;
};

/// `given` is the grid of the starting file or the plain.
Grids plan_grids(const Start& start, const Grid& given);

/// The same, with its two stages, for a recipe whose files have been read. Throws an InputError for keys that
/// describe a starting file where there is none.
Grids plan_grids(const Recipe& recipe, const Sources& sources);

/// Whether the recipe starts from a level plain, and has no pass that could shape it.
bool stays_level(const Recipe& recipe);

/// Throws if a pass would go past a limit on size or memory. Returns the size of the result.
Size check_size(const Recipe& recipe, const Grids& grids);

}  // namespace hogback
