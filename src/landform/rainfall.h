#pragma once

// Schedules the drops of `droplets`, whose law is in kernels/drops.h.
//
// Rain falls in rounds. Each round cuts the land into tiles, and runs tiles that are too far apart to
// interact in parallel. The order depends on neither the thread count nor the vector width. Nothing falls on
// a grid under 2 samples wide.

#include <cstdint>

#include "core/progress.h"
#include "core/varying.h"
#include "kernels/drops.h"

namespace hogback {

inline constexpr int kMaxBrushRadius = 16;  ///< cells

/// The cells of padding that the fields of a DropGround need on each side.
inline constexpr int kDropFrame = kMaxBrushRadius + kernels::kBrushChunk;

struct Rainfall {
  kernels::DropLaw law;
  kernels::Brush brush;
  kernels::DropGround ground;
  Size size;
  float lowest;         ///< the lowest height of the land, below which the rim never sinks
  Varying water;        ///< the water that a drop starts with
  std::uint64_t count;  ///< how many drops fall
  std::uint64_t seed;
};

/// Makes a brush whose weights fall linearly to 0 at `radius` steps from the middle.
kernels::Brush make_brush(float radius, const kernels::DropLaw& law);

/// Runs every drop to its end.
kernels::DropLedger let_fall(const Rainfall& rainfall, const Progress& progress);

}  // namespace hogback
