#pragma once

#include <cstddef>

#include "core/raster.h"

namespace hogback {

/// A field inside a frame of spare cells, so that a stencil or a brush needs no bounds checks.
class Padded {
 public:
  Padded() = default;
  /// Every value, in the frame too, starts as `fill`.
  Padded(Size size, int frame, float fill)
      : size_(size),
        frame_(frame),
        values_({stride_for(size.width + 2 * frame), size.height + 2 * frame}, fill) {}
  Padded(const Field& field, int frame, float fill) : Padded(field.size(), frame, fill) {
    for_rows(size_.height, [&](int y) { std::copy_n(field.row(y), size_.width, row(y)); });
  }

  [[nodiscard]] std::ptrdiff_t stride() const { return values_.width(); }
  /// Returns a pointer to column 0 of row `y`. Both `y` and indices from the pointer may reach into the
  /// frame.
  float* row(int y) { return &values_(frame_, y + frame_); }
  [[nodiscard]] const float* row(int y) const { return &values_(frame_, y + frame_); }

  void copy_to(Field& field) const {
    for_rows(size_.height, [&](int y) { std::copy_n(row(y), size_.width, field.row(y)); });
  }

 private:
  /// Rounds a row up to an odd number of cache lines. Rows that are a power of two apart would compete for
  /// the same cache sets.
  static int stride_for(int width) { return static_cast<int>(divide_up(width, 16) | 1U) * 16; }

  Size size_;
  int frame_ = 0;
  Field values_;
};

}  // namespace hogback
