#pragma once

// What a cartographer adds to the land. Lengths are in `unit`s of pixels, of which the page has 1000.

#include "core/terrain.h"
#include "render/drawing.h"

namespace hogback {

/// Faint squares of a round size, counted from the south-west corner.
DrawingLayer grid_layer(Size page, double unit, double metres_per_pixel);

/// A border that is chequered in fifths of those squares.
DrawingLayer frame_layer(Size page, double unit, double metres_per_pixel);

/// The heights of the few summits that rule their surroundings. `scale` is pixels a sample.
DrawingLayer summit_layer(const Terrain& terrain, Range land, Size page, double unit, Point scale);

}  // namespace hogback
