#include "filter/warp.h"

#include "core/math.h"

namespace hogback {

Field warp(const Field& field, const Field& east, const Field& south, float scale) {
  const int last_x = field.width() - 1;
  const int last_y = field.height() - 1;
  return map_points(field.size(), [&](int x, int y) {
    const float u = std::clamp(static_cast<float>(x) + scale * east(x, y), 0.0F, static_cast<float>(last_x));
    const float v = std::clamp(static_cast<float>(y) + scale * south(x, y), 0.0F, static_cast<float>(last_y));
    const int column = static_cast<int>(u);
    const int row = static_cast<int>(v);
    const auto along = [&](int at) {
      return math::mix(field(column, at), field(std::min(column + 1, last_x), at),
                       u - static_cast<float>(column));
    };
    return math::mix(along(row), along(std::min(row + 1, last_y)), v - static_cast<float>(row));
  });
}

}  // namespace hogback
