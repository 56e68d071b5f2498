#pragma once

// The winding of a stream's bed about its valley's line.

#include "landform/local/strokes.h"

namespace hogback::local {

/// Smooth noise along a line, within ±1, with features about 1 apart.
float line_noise(double place, std::uint64_t seed);

/// Where a bed lies against its belt. `phase` counts bends, and `course` is 0 for today's and 1 for an old
/// one.
Point bend_offset(double phase, float swing, Point normal, int course);

/// No offset is longer than this many times its `swing`.
inline constexpr float kMostSwing = 3;

}  // namespace hogback::local
