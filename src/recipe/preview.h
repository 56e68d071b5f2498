#pragma once

#include "recipe/plan.h"

namespace hogback {

/// The longer side of a preview that can follow a slider.
inline constexpr int kPreviewSide = 192;

/// The recipe on grids of about `side` samples, which gives a likeness of its land much sooner. Parameters
/// shrink by their units. Nothing where the recipe's own `grids` are hardly larger.
std::optional<Recipe> preview_of(const Recipe& recipe, const Grids& grids, int side);

}  // namespace hogback
