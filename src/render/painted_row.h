#pragma once

// Paints pictures a row at a time, in coats. A coat is one vectorised loop over the row. To stay vectorised,
// its function must capture by value, and must not load from memory on only one side of a condition.

#include "filter/slope.h"
#include "kernels/wide.h"
#include "render/picture.h"

namespace hogback {

class PaintedRow {
 public:
  explicit PaintedRow(int width) : width_(width), planes_(3 * width_) {}

  /// Replaces each pixel with `colour(x, under)`, where `under` is its present colour.
  template <class Coat>
  void coat(const Coat& colour) {
    float* red = planes_.data();
    wide_loop(0, width_, [colour, red, green = red + width_, blue = red + 2 * width_](std::size_t x) {
      const Colour next = colour(x, Colour{red[x], green[x], blue[x]});
      red[x] = next.r;
      green[x] = next.g;
      blue[x] = next.b;
    });
  }

  /// Paints over the pixels where `covers(x)`.
  template <class Covers>
  void cover(Colour colour, const Covers& covers) {
    coat([=](std::size_t x, Colour under) { return mix(under, colour, covers(x) ? 1.0F : 0.0F); });
  }

  void store(Pixel* pixels) const {
    wide_loop(0, width_, [out = pixels->data(), in = planes_.data(), width = width_](std::size_t x) {
      out[3 * x] = Colour::byte(in[x]);
      out[3 * x + 1] = Colour::byte(in[width + x]);
      out[3 * x + 2] = Colour::byte(in[2 * width + x]);
    });
  }

 private:
  std::size_t width_;
  std::vector<float> planes_;
};

/// Builds a picture by calling `paint(row, y)` for each row, in parallel. `row` may still hold an earlier
/// row's colours, so the first coat must replace them all. No NaN may be left in it.
template <class Paint>
Picture paint_rows(Size size, const Paint& paint) {
  Picture picture(size);
  for_blocks(size.height, 16, [&](std::size_t begin, std::size_t end) {
    PaintedRow row(size.width);
    for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
      paint(row, y);
      row.store(picture.row(y));
    }
  });
  return picture;
}

}  // namespace hogback
