// A painted map as a raster of colours, and the lines that are drawn on it.
//
// Lines are found by the morphological top-hat, so they are what is thin and stands out from both its sides.
// The edge between two broad paints is no line.
#pragma once

#include "core/terrain.h"
#include "core/vec3.h"
#include "filter/regions.h"

namespace hogback {

/// sRGB from 0 to 1, and kClearPaint where the picture is transparent.
using Sheet = Raster<Vec3>;

/// Lighter than any paint, so that both ink and white stand out from it.
inline constexpr Vec3 kClearPaint{1.4F, 1.4F, 1.4F};

/// The kinds of colour that have a usual meaning on maps. `plain` is white, the greys, and yellow to brown.
enum class Hue { plain, green, blue, pink, black, clear };

Hue hue_of(Vec3 colour);
float luma_of(Vec3 colour);

Sheet sheet_of(const Terrain& painting);
Terrain painting_of(const Sheet& sheet, const Grid& grid);

/// Half the width of the widest line, in pixels.
int line_radius(Size size);

enum class Ink { dark, light, blue };

/// Marks the lines in one kind of ink. Blue ones on blue are left out.
Marks find_lines(const Sheet& sheet, Ink ink);

/// Covers the marks, and their soft edges, with the nearest other paint.
void paint_out(Sheet& sheet, const Marks& marks);

/// A rectangle of pixels, which includes all four of its sides.
struct PixelBox {
  int left;
  int top;
  int right;
  int bottom;

  [[nodiscard]] int width() const { return right - left + 1; }
  [[nodiscard]] int height() const { return bottom - top + 1; }
  [[nodiscard]] int longer_side() const { return std::max(width(), height()); }
};

PixelBox box_round(const Region& region, Size size);

}  // namespace hogback
