#pragma once

// The atlas's grid, border and summit marks. `unit` is a thousandth of the page's longer side, in pixels.

#include "core/terrain.h"
#include "render/drawing.h"

namespace hogback {

/// Faint squares of a round size, counted from the south-west corner.
DrawingLayer grid_layer(Size page, double unit, double metres_per_pixel);

/// Returns a chequered border, with five chequers to each square of the grid.
DrawingLayer frame_layer(Size page, double unit, double metres_per_pixel);

/// Marks and labels the few summits that are the highest in their surroundings. `land` is the range of the
/// land's heights, and `scale` is the size of a cell in pixels.
DrawingLayer summit_layer(const Terrain& terrain, Range land, Size page, double unit, Point scale);

}  // namespace hogback
