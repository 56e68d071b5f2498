#pragma once

// The solver of `stream_power`: dh/dt = uplift - k A^m S^n, for drained area A and slope S.
//
// Each step is solved implicitly from the outlets upstream (Braun and Willett 2013), so any time step is
// stable. Rivers change course only between steps. Nothing is deposited, and lake floors are neither cut nor
// filled. For n = 1 the solution is in closed form; any other n takes a Newton iteration at each cell, and is
// slower.

#include <optional>

#include "core/progress.h"
#include "core/varying.h"
#include "landform/ground.h"

namespace hogback {

struct IncisionSettings {
  Varying k;  ///< erodibility, in m^(1-2m) a year
  float m;    ///< the exponent of drained area
  double n;   ///< the exponent of slope
  float dt;   ///< years in a step
  int steps;
  Varying uplift;                 ///< metres a year
  std::optional<float> max_area;  ///< m²; larger rivers cut no faster than one of this area
  Varying rain;                   ///< multiplies the water that each cell adds
  float wander;                   ///< as for Router
  std::uint64_t seed;
};

/// Erodes the ground, and records any uplift in its `lift`.
void incise_streams(Ground& ground, const IncisionSettings& settings, const Progress& progress);

}  // namespace hogback
