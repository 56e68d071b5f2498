#pragma once

// Bends a field with noise that is fixed to the map, so that a window has the bytes of that part of the
// whole.

#include "core/progress.h"
#include "core/raster.h"

namespace hogback {

struct Displacement {
  double amount;      ///< the most metres that anything moves
  double wavelength;  ///< metres across the largest bends
  int octaves;
  double gain;  ///< each octave's amplitude, as a share of the previous one's
  std::uint64_t seed;
};

enum class Sampling {
  nearest,  ///< for categories
  smooth,   ///< cubic, within the range of the four nearest values
};

/// The field is reflected beyond the map's edge. A sample that would come from a void keeps its own value.
Field displaced(const Field& field, const Grid& grid, const Displacement& by, Sampling sampling,
                const Progress& progress);

/// How many cells away a value can come from.
int displacement_reach(const Grid& grid, double amount);

}  // namespace hogback
