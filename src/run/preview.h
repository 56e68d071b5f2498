#pragma once

#include "run/runner.h"

namespace hogback {

/// The longer side of a preview that can follow a slider.
inline constexpr int kPreviewSide = 192;

/// A recipe that gives a likeness of this one's land much sooner. It keeps the passes that are cached, and
/// runs the rest on grids of about `side` samples, with parameters adjusted as their `scaling` declares.
/// Nothing where the true land would be about as quick.
std::optional<Recipe> preview_of(const Recipe& recipe, const RunPlan& plan, int side);

}  // namespace hogback
