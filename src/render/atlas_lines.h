#pragma once

#include "flow/network.h"
#include "render/drawing.h"

namespace hogback {

/// Smooths rings and converts them from samples to pixels. `scale` is the size of a cell in pixels.
std::vector<Line> smooth_rings(std::vector<Line> rings, Point scale);

/// Removes the rings whose mean width is under `width`, such as chains of puddles, which their own outline
/// would fill.
std::vector<Line> wider_than(double width, std::vector<Line> rings);

/// Returns the rivers that drain at least `least_area` m² or were drawn, as smooth lines that widen
/// downstream, thinnest first. `pen` is the width of a fine line in pixels.
std::vector<Figure> river_figures(const std::vector<Reach>& rivers, Point scale, double least_area,
                                  double pen);

}  // namespace hogback
