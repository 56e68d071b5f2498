#pragma once

// Builds a road whose line is known, on cells of any size.

#include "landform/placed/geometry.h"

namespace hogback {

/// How far beyond its edge a road changes the land, in metres. Its banks steepen so as to end there.
constexpr double bank_reach(double half_width) { return 30 + 2 * half_width; }

/// Cuts and fills `height` for the road, and raises `on_road` to 1 on it. Both fields cover `window` of the
/// samples of `frame`. A sample's result depends only on its place and its own height, so a window has the
/// bytes of the whole. Voids stay void. A road is at least a cell wide, so that it is unbroken.
void lay_road(const Feature& road, const MapFrame& frame, const Window& window, Field& height,
              Field& on_road);

/// As lay_road, but at the road's true width, so that it may pass between the samples.
void lay_road_unwidened(const Feature& road, const MapFrame& frame, const Window& window, Field& height,
                        Field& on_road);

}  // namespace hogback
