#pragma once

#include <cstdint>

#include "mesh/positions.h"

namespace hogback {

/// Returns 3D noise at each sample's position times `scale`. Each octave is about half the size and `gain`
/// times the amplitude of the previous one. Unlike 2D noise, it is not stretched on cliffs.
Field solid_field(const Positions& positions, Size size, Vec3 scale, int octaves, float gain,
                  std::uint64_t seed);

}  // namespace hogback
