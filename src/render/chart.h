#pragma once

#include "render/drawing.h"

namespace hogback {

struct Axis {
  std::string title;
  bool logarithmic = false;  ///< points that are not above 0 are then left out
};

struct Series {
  enum class Look { specks, dots, line, filled };
  Points points;
  Look look;
  Colour colour;
};

struct Chart {
  std::string title;
  std::string caption;
  Axis x;
  Axis y;
  std::vector<Series> series{};  ///< drawn in order, so later ones lie on top
};

/// Draws a chart, with axes that are scaled to fit its points.
Drawing draw_chart(Chart chart);

}  // namespace hogback
