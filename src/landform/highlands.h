// Where a map's mountains stand, and how steep they make its streams.
//
// Invented ranges follow the zero lines of a noise; there is no model of tectonics. Steepness is the factor
// k in the slope of a graded stream, S = k A^-0.45, from which landform/settle.h raises the land.
#pragma once

#include "landform/waters.h"

namespace hogback {

/// Plausible mountain ranges for the layer `highlands`, from 0 to 1. They keep clear of the sea and rivers.
Field invent_highlands(const Grid& grid, const Raster<Water>& waters, std::uint64_t seed,
                       const Progress& progress);

/// The slope of a stream that drains 1 m² on plains, and what the highest mountains add to it. The defaults
/// were chosen by eye.
struct Steepnesses {
  float plains = 12;
  float mountains = 185;
};

/// The steepness of each cell, from the layer `highlands`. It is patchy, so that no two regions look alike.
Field stream_steepness(const Terrain& terrain, Steepnesses range, std::uint64_t seed,
                       const Progress& progress);

}  // namespace hogback
