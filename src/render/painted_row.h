#pragma once

// Pictures painted a row at a time, in coats. Each coat is a loop simple enough to vectorise, so it captures
// by value and loads nothing on only one side of a choice.

#include "filter/slope.h"
#include "kernels/wide.h"
#include "render/picture.h"

namespace hogback {

class PaintedRow {
 public:
  explicit PaintedRow(int width) : width_(width), planes_(3 * width_) {}

  /// `colour(x, under)` gives each pixel from what it was.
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

/// `paint(row, y)` must start with a coat that hides the last row, and leave no NaN.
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
