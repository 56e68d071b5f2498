#pragma once

// Counter-based random numbers: a value depends on its seed and position, never on the order of work.

#include <cstdint>
#include <string_view>

namespace hogback {

/// 64 random bits for the `counter`th use of `seed` (the SplitMix64 sequence of Steele, Lea and Flood).
constexpr std::uint64_t hash(std::uint64_t seed, std::uint64_t counter) {
  std::uint64_t bits = seed + (counter + 1) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t hash(std::uint64_t seed, std::string_view text) {
  seed = hash(seed, text.size());
  for (const char letter : text) seed = hash(seed, static_cast<unsigned char>(letter));
  return seed;
}

/// The low 24 of `bits` as a number from 0 up to, but not including, 1.
constexpr float unit_float(std::uint64_t bits) { return static_cast<float>(bits & 0xFFFFFFU) * 0x1p-24F; }

}  // namespace hogback
