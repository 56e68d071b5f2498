#pragma once

// Where a field crosses 0 or another level, in columns and rows of samples.

#include "render/drawing.h"
#include "render/shores.h"

namespace hogback {

/// Rings around the positive parts. Where those meet the edge, a ring runs `beyond` samples outside it, and
/// half a sample more. As rows run downward, each has the positive side on its right.
std::vector<Line> rings_around(const Field& inside, int beyond = 3);

/// Lines that end at the edge and at voids.
std::vector<Line> zero_lines(const Field& field);

/// The contours at each multiple of `interval`. They end at the edge and at voids.
std::vector<Contour> contour_lines(const Field& field, double interval);

}  // namespace hogback
