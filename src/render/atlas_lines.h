#pragma once

#include "flow/network.h"
#include "render/drawing.h"

namespace hogback {

/// Rings in samples as smooth rings in pixels, where `scale` is the pixels to a cell.
std::vector<Line> smooth_rings(std::vector<Line> rings, Point scale);

/// Without the rings that are too narrow for their outline to leave any inside, such as chains of puddles.
std::vector<Line> wider_than(double width, std::vector<Line> rings);

/// The rivers that drain `least_area` or were drawn, as smooth lines that widen with their flow, thinnest
/// first. `pen` is the width of a fine line.
std::vector<Figure> river_figures(const std::vector<Reach>& rivers, Point scale, double least_area,
                                  double pen);

}  // namespace hogback
