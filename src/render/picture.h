#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/raster.h"

namespace hogback {

/// sRGB, 8 bits a channel.
using Pixel = std::array<std::uint8_t, 3>;
using Picture = Raster<Pixel>;
using Grey = Raster<std::uint8_t>;

/// A share from 0 to 1 as a byte.
inline std::uint8_t to_byte(float share) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround would not vectorise
  return static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * 255 + 0.5F);
}

/// Matches srgb_from_linear for light from 0 to 1, to within a quarter of an 8-bit step, and is many times as
/// fast. It replaces the power with a weighted sum of repeated square roots.
inline float quick_srgb(float light) {
  const float root2 = std::sqrt(std::clamp(light, 0.0F, 1.0F));
  const float root4 = std::sqrt(root2);
  const float curve = 0.662002687F * root2 + 0.68412206F * root4 - 0.323583601F * std::sqrt(root4) -
                      0.022541147F * root2 * root2;
  return light < 0.0031308F ? 12.92F * root2 * root2 : curve;
}

inline std::uint8_t srgb_byte(float light) { return to_byte(quick_srgb(light)); }

/// sRGB, from 0 to 255.
struct Colour {
  float r;
  float g;
  float b;

  Colour operator*(float scale) const { return {r * scale, g * scale, b * scale}; }
  Colour operator*(Colour light) const { return {r * light.r, g * light.g, b * light.b}; }
  Colour operator+(Colour other) const { return {r + other.r, g + other.g, b + other.b}; }

  static std::uint8_t byte(float value) {
    return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
  }
  [[nodiscard]] Pixel pixel() const { return {byte(r), byte(g), byte(b)}; }
};

inline Colour mix(Colour from, Colour to, float share) { return from * (1 - share) + to * share; }

/// The colour at `position`, from 0 to 1, along evenly spaced stops.
template <std::size_t kStops>
Colour ramp(const std::array<Colour, kStops>& stops, float position) {
  // Every segment of the ramp adds its share, because looking up one segment would not vectorise.
  Colour colour = stops[0];
#pragma GCC unroll 16
  for (std::size_t n = 1; n < kStops; ++n) {
    const float part = std::clamp(position * (kStops - 1) - static_cast<float>(n - 1), 0.0F, 1.0F);
    colour = colour + (stops[n] + stops[n - 1] * -1) * part;
  }
  return colour;
}

}  // namespace hogback
