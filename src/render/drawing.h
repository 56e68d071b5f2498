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
inline constexpr Colour kInk{52, 56, 62};
inline constexpr Colour kPaper{250, 248, 241};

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

enum class Anchor { start, middle, end };

struct Label {
  std::string text;  ///< with no character that XML reserves
  Point at;          ///< on its baseline
  double size;
  Colour colour;
  Anchor anchor = Anchor::middle;
  std::optional<Colour> halo{};  ///< a fifth of the size wide, half of it under the letters
};

struct DrawingLayer {
  std::string name;
  std::vector<std::variant<Figure, Backdrop, Label>> marks{};
};

struct Drawing {
  Size size;
  std::vector<DrawingLayer> layers{};  ///< the lowest first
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
