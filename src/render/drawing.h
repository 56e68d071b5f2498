#pragma once

// A picture as a list of marks, which can become pixels or SVG. Places are in pixels, right and down.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/parameter.h"
#include "render/picture.h"

namespace hogback {

inline constexpr int kPrintDpi = 300;

/// A ring ends with its first point.
using Line = std::vector<Point>;

/// Lines with round ends, or the area within an odd number of them, or both.
struct Figure {
  std::vector<Line> lines;
  std::optional<Colour> fill{};
  std::optional<Colour> stroke{};
  double width = 1;
  double opacity = 1;
};

/// A picture stretched over the whole drawing. With `window`, it shows only within those rings.
struct Backdrop {
  Picture picture;
  std::vector<Line> window{};
};

struct Label {
  std::string text;  ///< with no character that XML reserves
  Point at;          ///< the middle of its baseline
  double size;
  Colour colour;
};

struct DrawingLayer {
  std::string name;
  std::vector<std::variant<Figure, Backdrop, Label>> marks{};
};

struct Drawing {
  Size size;
  std::vector<DrawingLayer> layers{};  ///< the lowest first
};

}  // namespace hogback
