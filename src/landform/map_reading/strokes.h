// From wet pixels to open water and the centre lines of rivers.
//
// Open water is what a disc as wide as the widest river fits into. The rest is thinned to lines of one
// pixel, keeping its connections, and short spurs are pruned. Width is the only evidence, so a long, narrow
// gulf is read as a river.
#pragma once

#include "filter/regions.h"

namespace hogback {

struct Strokes {
  Marks open;  ///< seas and lakes
  Marks thin;  ///< rivers, as wide as they were drawn
};

/// Water narrower than `widest` pixels is a river, unless it is only a nook or a strait. Specks are left out.
Strokes sort_strokes(const Marks& wet, float widest);

/// The rivers' centre lines, on a grid of another size. They stray by up to `wiggle` pixels.
Marks centre_lines(const Strokes& strokes, float widest, Size size, float wiggle);

/// Marks the cells on a straight line.
void draw_line(Marks& marks, float x0, float y0, float x1, float y1);

}  // namespace hogback
