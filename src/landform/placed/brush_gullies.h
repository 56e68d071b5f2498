#pragma once

// Gullies under a stroke. Rain is routed over a lattice in metres, and each stream is drawn on the grid as a
// groove, so a finer grid shows the same gullies more sharply.

#include "core/varying.h"
#include "landform/placed/brush_footprint.h"

namespace hogback {

struct BrushGullies {
  double spacing;  ///< metres from one to the next, roughly
  double depth;    ///< of the largest
  std::uint64_t seed;
  Varying protect;
  std::optional<float> base_level;  ///< nothing is cut below this
};

/// Lowers `field`, which covers `window` of the samples of `frame`. No gully is cut so deep that it would not
/// drain where the stroke ends, so level ground is left alone.
void erode_stroke(const Waypoints& stroke, const BrushTip& tip, const BrushGullies& gullies,
                  const MapFrame& frame, const Window& window, Field& field);

}  // namespace hogback
