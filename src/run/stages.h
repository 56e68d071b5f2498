#pragma once

// Splits a recipe into its world stage and its local stage. See "Two stages" in docs/ground.md.

#include "run/plan.h"

namespace hogback {

/// Completes `grids` with the size of the world stage, and with what is built for the recipe's window. The
/// world keeps at least `least_side` samples, so that no detail of the user's files is lost. Throws an
/// InputError if the window does not lie inside the final grid.
Grids with_stages(Grids grids, const Recipe& recipe, int least_side);

std::vector<const Step*> running_steps(const Recipe& recipe);

/// Of the whole map, before the step with this id, or after the last where there is none.
Grid grid_before(std::string_view id, const Grids& grids, const Recipe& recipe);
inline Grid final_grid(const Grids& grids, const Recipe& recipe) { return grid_before("", grids, recipe); }

/// The same grids, for building this window of the final one.
Grids with_window(Grids grids, const Recipe& recipe, const Window& window);

/// What keeps a window from being built alone, or nothing.
std::string why_not_local(const Grids& grids, const Recipe& recipe);

}  // namespace hogback
