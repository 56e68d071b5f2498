#include "filter/warp.h"

#include "kernels/wide.h"

namespace hogback {

Field warp(const Field& field, const Field& east, const Field& south, float scale) {
  const int last_x = field.width() - 1;
  const int last_y = field.height() - 1;
  Field out(field.size());
  for_rows(field.height(), [&](int y) {
    wide_loop(0, field.width(),
              [=, from = field.data(), dx = east.row(y), dy = south.row(y), row = out.row(y)](std::size_t i) {
                const auto x = static_cast<int>(i);
                const float u = std::min(std::max(static_cast<float>(x) + scale * dx[i], 0.0F),
                                         static_cast<float>(last_x));
                const float v = std::min(std::max(static_cast<float>(y) + scale * dy[i], 0.0F),
                                         static_cast<float>(last_y));
                const int west = static_cast<int>(u);
                const int north = static_cast<int>(v);
                const auto along = [&](int at) {
                  const float first = from[at * (last_x + 1) + west];
                  return first + (from[at * (last_x + 1) + west + (west < last_x ? 1 : 0)] - first) *
                                     (u - static_cast<float>(west));
                };
                const float upper = along(north);
                row[i] = upper +
                         (along(north + (north < last_y ? 1 : 0)) - upper) * (v - static_cast<float>(north));
              });
  });
  return out;
}

}  // namespace hogback
