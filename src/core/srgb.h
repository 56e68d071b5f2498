#pragma once

// Files and screens hold sRGB. Layers, meshes and lighting hold linear light.

#include <optional>
#include <string_view>

#include "core/math.h"
#include "core/vec3.h"

namespace hogback {

inline float linear_from_srgb(double value) {
  return static_cast<float>(value <= 0.04045 ? value / 12.92 : math::pow((value + 0.055) / 1.055, 2.4));
}

inline float srgb_from_linear(double light) {
  return static_cast<float>(light <= 0.0031308 ? light * 12.92 : 1.055 * math::pow(light, 1 / 2.4) - 0.055);
}

/// The linear colour of "#rrggbb".
inline std::optional<Vec3> parse_colour(std::string_view text) {
  if (text.size() != 7 || text[0] != '#' ||
      text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
    return std::nullopt;
  }
  const auto digit = [&](std::size_t i) { return text[i] <= '9' ? text[i] - '0' : text[i] % 32 + 9; };
  const auto channel = [&](std::size_t i) {
    return linear_from_srgb((16 * digit(i) + digit(i + 1)) / 255.0);
  };
  return Vec3{channel(1), channel(3), channel(5)};
}

}  // namespace hogback
