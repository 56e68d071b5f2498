#pragma once

#include "landform/placed/brush_footprint.h"

namespace hogback {

/// Blends `field`, which covers `window` of the samples of `frame`, toward its blur along a stroke. `sigma`
/// is in metres. Planes stay as they are, and voids stay void.
void smooth_stroke(const Waypoints& stroke, const BrushTip& tip, double sigma, float strength,
                   const MapFrame& frame, const Window& window, Field& field);

}  // namespace hogback
