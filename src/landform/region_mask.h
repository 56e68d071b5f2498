#pragma once

// The solver of `region`: masks from shapes in metres. Where the grid is a window, each function gives the
// bytes of that part of the whole map.

#include <span>

#include "core/parameter.h"
#include "core/raster.h"

namespace hogback {

/// Raises `mask` to 1 inside the outline, with a smooth edge `soft` metres wide that is centred on it. Where
/// the outline crosses itself, all that it winds around is one area, with no edges within it.
void add_outline(Field& mask, const Grid& grid, const Points& outline, double soft);

/// The same for a circle. The cost follows its area.
void add_circle(Field& mask, const Grid& grid, Point middle, double radius, double soft);

/// Multiplies `mask` by a ramp that is 0 up to `from` and 1 beyond `to`. The two must differ.
void fade_along(Field& mask, const Grid& grid, Point from, Point to);

/// Whether the box around the points, grown by `reach` metres, meets the whole map.
bool box_meets_map(const Grid& grid, std::span<const Point> points, double reach);

}  // namespace hogback
