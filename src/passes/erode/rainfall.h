#pragma once

// Spreads drops over the land and over the threads, in an order that depends on neither the thread count
// nor the vector width.

#include <cstdint>

#include "core/declare.h"
#include "core/progress.h"
#include "kernels/drops.h"

namespace hogback {

inline constexpr int kMaxBrushRadius = 16;

/// The frame that the padded fields of a DropGround need.
inline constexpr int kDropFrame = kMaxBrushRadius + kernels::kBrushChunk;

struct Rainfall {
  kernels::DropLaw law;
  kernels::Brush brush;
  kernels::DropGround ground;
  Size size;
  float lowest;   ///< of the land
  Varying water;  ///< that a drop starts with
  std::uint64_t count;
  std::uint64_t seed;
};

/// Weights that fall linearly to 0 at `radius` steps from the middle.
kernels::Brush make_brush(float radius, const kernels::DropLaw& law);

/// Runs every drop to its end.
kernels::DropLedger let_fall(const Rainfall& rainfall, const Progress& progress);

}  // namespace hogback
