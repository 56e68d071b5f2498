#pragma once

// A vector drawing, as a list of marks that can be written as pixels or as SVG. Coordinates are in pixels,
// with x to the right and y down.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/parameter.h"
#include "render/picture.h"

namespace hogback {

inline constexpr int kPrintDpi = 300;
inline constexpr Colour kInk{52, 56, 62};
inline constexpr Colour kPaper{250, 248, 241};

/// A polyline. It is a closed ring if its last point equals its first.
using Line = std::vector<Point>;

/// Lines that are stroked with round ends, filled by the even-odd rule, or both.
struct Figure {
  std::vector<Line> lines;
  std::optional<Colour> fill{};
  std::optional<Colour> stroke{};
  double width = 1;
  double opacity = 1;
};

/// A picture stretched over the whole drawing. If `window` is not empty, it is clipped to those rings.
struct Backdrop {
  Picture picture;
  std::vector<Line> window{};
};

enum class Anchor { start, middle, end };

struct Label {
  std::string text;  ///< with no character that XML reserves
  Point at;          ///< on its baseline
  double size;
  Colour colour;
  Anchor anchor = Anchor::middle;
  std::optional<Colour> halo{};  ///< an outline behind the letters, a fifth of `size` wide
};

struct DrawingLayer {
  std::string name;
  std::vector<std::variant<Figure, Backdrop, Label>> marks{};
};

struct Drawing {
  Size size;
  std::vector<DrawingLayer> layers{};  ///< drawn in order, so later ones lie on top
};

inline Line box(Point corner, double width, double height) {
  const auto [x, y] = corner;
  return {corner, {x + width, y}, {x + width, y + height}, {x, y + height}, corner};
}

/// The greatest of 1, 2 or 5 times a power of ten that is no more than `most`.
inline double round_below(double most) {
  double power = 1;
  while (power > most) power /= 10;
  while (10 * power <= most) power *= 10;
  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

}  // namespace hogback
