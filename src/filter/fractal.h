#pragma once

#include "core/progress.h"
#include "core/raster.h"
#include "kernels/noise.h"

namespace hogback {

/// Octaves of gradient noise. Positions are shares of the map's longer side, so that every size of a map
/// samples the same field.
struct Fractal {
  kernels::NoiseBasis basis = kernels::NoiseBasis::simplex;
  bool ridged = false;
  double frequency = 1;  ///< of the first octave, in lattice cells along the longer side
  int octaves = 1;       ///< those too fine for the grid are left out
  double gain = 0.5;
  double lacunarity = 2;
  double warp = 0;  ///< how far other noise displaces each position, in lattice cells of the first octave
  std::uint64_t seed = 0;
};

/// Samples the fractal noise at every cell of `grid`. The first octave has an amplitude of about 1.
Field fractal_field(const Fractal& fractal, const Grid& grid, const Progress& progress);

/// The same for a local pass: where `grid` is a window, it gives that part of the whole map's field.
Field placed_fractal_field(const Fractal& fractal, const Grid& grid, const Progress& progress);

}  // namespace hogback
