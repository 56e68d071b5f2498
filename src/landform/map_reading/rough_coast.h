#pragma once

// Gives a smoothly painted coast its capes, coves and islets.

#include "core/progress.h"
#include "filter/regions.h"

namespace hogback {

/// Moves the shores of the open water by up to `amount` pixels, by a noise that is the same for every seed.
/// Straits, isthmuses and islets too narrow for that are spared, and no new lake is made.
Marks roughen_shores(const Marks& open, float amount, const Progress& progress);

}  // namespace hogback
