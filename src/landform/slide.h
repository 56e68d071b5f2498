#pragma once

// Thermal erosion: material moves to lower neighbours wherever the slope exceeds the talus angle.
//
// The method is explicit and conserves volume; its law is in kernels/hillslope.h. Levelling a slope L cells
// long takes about L² steps.

#include "core/padded.h"
#include "core/progress.h"
#include "core/varying.h"
#include "landform/ground.h"

namespace hogback {

/// Lets ground that is steeper than `angle` degrees slide, for at most `steps` steps, and returns the number
/// taken. With a `bedrock`, only what lies above it moves. Where that is null, everything can move, and hard
/// rock stands steeper than `angle`.
int slide(Ground& ground, const Varying& angle, const Padded* bedrock, int steps, const Progress& progress);

}  // namespace hogback
