#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/raster.h"

namespace hogback {

/// sRGB, 8 bits a channel.
using Pixel = std::array<std::uint8_t, 3>;
using Picture = Raster<Pixel>;

/// A share from 0 to 1 as a byte.
inline std::uint8_t to_byte(float share) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround would not vectorise
  return static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * 255 + 0.5F);
}

/// Linear light from 0 to 1 as sRGB, from a table.
std::uint8_t srgb_byte(float light);

/// sRGB, from 0 to 255.
struct Colour {
  float r;
  float g;
  float b;

  Colour operator*(float scale) const { return {r * scale, g * scale, b * scale}; }
  Colour operator*(Colour light) const { return {r * light.r, g * light.g, b * light.b}; }
  Colour operator+(Colour other) const { return {r + other.r, g + other.g, b + other.b}; }

  [[nodiscard]] Pixel pixel() const {
    const auto byte = [](float value) {
      return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
    };
    return {byte(r), byte(g), byte(b)};
  }
};

inline Colour mix(Colour from, Colour to, float share) { return from * (1 - share) + to * share; }

/// The colour at `position`, from 0 to 1, along evenly spaced stops.
inline Colour ramp(std::span<const Colour> stops, float position) {
  const float place = std::clamp(position, 0.0F, 1.0F) * static_cast<float>(stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mix(stops[stop], stops[stop + 1], place - static_cast<float>(stop));
}

}  // namespace hogback
