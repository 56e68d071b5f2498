#pragma once

#include <cassert>
#include <cmath>
#include <cstddef>
#include <limits>

#include "core/buffer.h"
#include "core/grid.h"
#include "core/parallel.h"

namespace hogback {

/// One value for each sample of a grid, row after row from the north-west, with no gaps.
template <class T>
class Raster {
 public:
  Raster() = default;
  /// The values are unset: write every one.
  explicit Raster(Size size) : size_(size), values_(size.cells()) {}
  Raster(Size size, T value) : Raster(size) {
    for_cells(cells(), [&](std::size_t i) { values_[i] = value; });
  }
  Raster(const Raster& other) : Raster(other.size_) {
    for_blocks(cells(), kBlockCells, [&](std::size_t begin, std::size_t end) {
      std::copy(other.data() + begin, other.data() + end, data() + begin);
    });
  }
  Raster& operator=(const Raster& other) {
    if (this != &other) *this = Raster(other);
    return *this;
  }
  Raster(Raster&&) noexcept = default;
  Raster& operator=(Raster&&) noexcept = default;
  ~Raster() = default;

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int width() const { return size_.width; }
  [[nodiscard]] int height() const { return size_.height; }
  [[nodiscard]] std::size_t cells() const { return values_.size(); }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width() && y < height(); }
  [[nodiscard]] std::size_t index(int x, int y) const {
    assert(contains(x, y));
    return static_cast<std::size_t>(y) * size_.width + x;
  }

  T* data() { return values_.data(); }
  [[nodiscard]] const T* data() const { return values_.data(); }
  T* row(int y) { return data() + index(0, y); }
  [[nodiscard]] const T* row(int y) const { return data() + index(0, y); }
  T& operator[](std::size_t i) { return values_[i]; }
  const T& operator[](std::size_t i) const { return values_[i]; }
  T& operator()(int x, int y) { return values_[index(x, y)]; }
  const T& operator()(int x, int y) const { return values_[index(x, y)]; }
  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.end(); }

 private:
  Size size_;
  Buffer<T> values_;
};

using Field = Raster<float>;

/// The height of a sample that has none.
inline constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();
inline bool is_void(float value) { return std::isnan(value); }

/// The raster of `value(i)` for each cell index i.
template <class T = float, class Value>
Raster<T> map_cells(Size size, const Value& value) {
  Raster<T> raster(size);
  for_cells(size.cells(), [&](std::size_t i) { raster[i] = value(i); });
  return raster;
}

/// The raster of `value(x, y)`.
template <class T = float, class Value>
Raster<T> map_points(Size size, const Value& value) {
  Raster<T> raster(size);
  for_rows(size.height, [&](int y) {
    T* row = raster.row(y);
    for (int x = 0; x < size.width; ++x) row[x] = value(x, y);
  });
  return raster;
}

}  // namespace hogback
