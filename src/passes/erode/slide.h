#pragma once

#include "core/declare.h"
#include "core/padded.h"
#include "core/progress.h"
#include "passes/ground.h"

namespace hogback {

/// Lets ground that is steeper than `angle` slide, and returns the number of steps taken. With a `bedrock`,
/// only what lies above it moves. Hard rock stands steeper otherwise.
int slide(Ground& ground, const Varying& angle, const Padded* bedrock, int steps, const Progress& progress);

}  // namespace hogback
