// What the passes that raise a world from its waters share.
#pragma once

#include "core/progress.h"
#include "core/terrain.h"
#include "filter/regions.h"

namespace hogback {

/// What each cell is, by the layers `waters` and `drawn`, or else by the terrain's own sea and lakes. Only
/// the centre line of a river counts as one.
Raster<Water> read_waters(const Terrain& terrain);

inline Marks mark_water(const Raster<Water>& waters, Water kind) {
  return mark_cells(waters.size(), [&](std::size_t i) { return waters[i] == kind; });
}

/// Splits open water into the sea, which reaches the map's edge, and lakes.
Raster<Water> seas_and_lakes(Marks open);

void write_waters(Terrain& terrain, const Raster<Water>& waters);

/// Plausible ranges for `highlands`, which keep clear of the sea and rivers.
Field invent_highlands(const Grid& grid, const Raster<Water>& waters, std::uint64_t seed,
                       const Progress& progress);

/// The slope of a stream that drains 1 m², on plains and in the highest mountains.
struct Steepnesses {
  float plains = 12;
  float mountains = 185;
};

/// That slope on each cell, from the layer `highlands`. It is patchy, so that no two regions look alike.
Field stream_steepness(const Terrain& terrain, Steepnesses range, std::uint64_t seed,
                       const Progress& progress);

/// How deep a lake is, some metres from its shore.
inline float lake_depth(float offshore) { return 0.5F + 0.05F * offshore / (1 + offshore / 1500); }

}  // namespace hogback
