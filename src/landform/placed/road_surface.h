#pragma once

// Builds a road whose line is known, on cells of any size.

#include "landform/placed/geometry.h"

namespace hogback {

/// Cuts and fills `height` for the road, and raises `on_road` to 1 on it. Both fields cover `window` of the
/// samples of `frame`. A sample's result depends only on its place and its own height, so a window has the
/// bytes of the whole. Voids stay void.
void lay_road(const Feature& road, const MapFrame& frame, const Window& window, Field& height,
              Field& on_road);

}  // namespace hogback
