#pragma once

// How the GeoTIFFs that Hogback writes are cut up.

#include <span>

#include "core/raster.h"

namespace hogback {

/// Strips are not compressed: eroded floats shrink by about a third, and that takes longer than making them.
inline int strip_rows(Size size) { return std::clamp(65536 / size.width, 1, size.height); }

/// Calls `write(number, values)` for each strip, which is void where `height` is, until that returns false.
template <class Write>
bool for_strips(const Field& values, const Field& height, const Write& write) {
  const int rows = strip_rows(values.size());
  std::vector<float> strip(Size{values.width(), rows}.cells());
  for (int top = 0; top < values.height(); top += rows) {
    check_cancelled();
    const float* from = values.row(top);
    const float* ground = height.row(top);
    const std::size_t count = Size{values.width(), std::min(rows, values.height() - top)}.cells();
    for (std::size_t i = 0; i < count; ++i) {
      const float value = from[i];
      strip[i] = is_void(ground[i]) ? kVoid : value;
    }
    if (!write(top / rows, std::span(strip).first(count))) return false;
  }
  return true;
}

/// The side of a tiled GeoTIFF's blocks, and the most that its smallest overview has.
inline constexpr int kBlockSide = 256;

/// The mean of each two by two samples that are not void, or else the first of them.
inline Field halved(const Field& values, bool blend) {
  return map_points({(values.width() + 1) / 2, (values.height() + 1) / 2}, [&](int x, int y) {
    if (!blend) return values(2 * x, 2 * y);
    float sum = 0;
    float count = 0;
    for (int v = 2 * y; v < std::min(2 * y + 2, values.height()); ++v) {
      for (int u = 2 * x; u < std::min(2 * x + 2, values.width()); ++u) {
        sum += is_void(values(u, v)) ? 0 : values(u, v);
        count += is_void(values(u, v)) ? 0 : 1;
      }
    }
    return count > 0 ? sum / count : kVoid;
  });
}

}  // namespace hogback
