// The map of waters: which cells are sea, lake, drawn river or dry land.
//
// The passes that raise land around a painted or invented map share it. It holds kinds of water only; their
// heights come from landform/waterways.h.
#pragma once

#include "core/layer_list.h"
#include "core/progress.h"
#include "core/terrain.h"
#include "filter/regions.h"

namespace hogback {

/// The layers that `read_waters` reads if they are present.
inline constexpr LayerList kWatersLayers{kWaters, kWaterDepth, kDrawn};

/// The kind of water on each cell, from the layers `waters` and `drawn`, or else from the terrain's own sea
/// and lakes. Only the centre line of a river counts as river.
Raster<Water> read_waters(const Terrain& terrain);

inline Marks mark_water(const Raster<Water>& waters, Water kind) {
  return mark_cells(waters.size(), [&](std::size_t i) { return waters[i] == kind; });
}

/// Splits open water into the sea, which reaches the map's edge, and lakes.
Raster<Water> seas_and_lakes(Marks open);

/// Stores them as the layer `waters`.
void write_waters(Terrain& terrain, const Raster<Water>& waters);

/// The distance in cells from each cell of sea or lake to the nearest land, and 0 elsewhere.
Field distance_offshore(const Raster<Water>& waters);

/// The profile of a lake's bed. The values were chosen by eye.
struct LakeBed {
  /// The depth at the shore in metres, the slope there, and the metres offshore at which the mean slope has
  /// halved.
  static constexpr float kShoreDepth = 0.5F;
  static constexpr float kSlope = 0.05F;
  static constexpr float kHalvingDistance = 1500;
};

/// The depth of a lake in metres, at `offshore` metres from its shore.
inline float lake_depth(float offshore) {
  return LakeBed::kShoreDepth + LakeBed::kSlope * offshore / (1 + offshore / LakeBed::kHalvingDistance);
}

}  // namespace hogback
