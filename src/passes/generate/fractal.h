#pragma once

#include "core/progress.h"
#include "core/raster.h"
#include "kernels/noise.h"
#include "mesh/positions.h"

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

/// The first octave has an amplitude of about 1.
Field fractal_field(const Fractal& fractal, const Grid& grid, const Progress& progress);

/// Noise that fills space, at each sample's position times `scale`. Each octave is half the size and `gain`
/// times the height of the last. A cliff cuts through it, and does not stretch it.
Field solid_field(const Positions& positions, Size size, Vec3 scale, int octaves, float gain,
                  std::uint64_t seed);

}  // namespace hogback
