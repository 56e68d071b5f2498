#pragma once

// Random numbers for the points of a lattice, in 32-bit arithmetic, so that loops over them vectorise.

#include <algorithm>
#include <array>
#include <cstdint>

namespace hogback::local {

/// The keys of neighbouring points along each axis differ by these.
inline constexpr std::array<std::uint32_t, 3> kAxisPrimes{0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU};

/// The key of a whole number along an axis.
inline std::uint32_t lattice_key(float whole, std::size_t axis) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(std::min(std::max(whole, -1e9F), 1e9F))) *
         kAxisPrimes[axis];
}

/// Within ±1.
inline float lattice_value(std::uint32_t key) {
  key = (key ^ (key >> 15U)) * 0x2C1B3C6DU;
  key = (key ^ (key >> 13U)) * 0x297A2D39U;
  return static_cast<float>(static_cast<std::int32_t>(key)) * 0x1p-31F;
}

}  // namespace hogback::local
