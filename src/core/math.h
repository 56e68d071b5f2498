#pragma once

// Elementary functions from +, -, * and / alone. The C library's differ in their last bits between
// machines, and one such bit can move a river. These are good to about 1e-13.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace hogback::math {

/// For positive, normal x.
inline double log(double x) {
  // Splitting at sqrt(1/2) leaves a mantissa near 1, where the series for atanh is short.
  const auto shifted = std::bit_cast<std::int64_t>(x) - std::bit_cast<std::int64_t>(std::numbers::sqrt2 / 2);
  const std::int64_t exponent = shifted >> 52;
  const auto mantissa = std::bit_cast<double>(std::bit_cast<std::int64_t>(x) - (exponent << 52));
  const double s = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int k = 17; k > 0; k -= 2) series = series * (s * s) + 1.0 / k;
  return 2 * s * series + static_cast<double>(exponent) * std::numbers::ln2;
}

/// Saturates beyond x = ±700.
inline double exp(double x) {
  x = std::clamp(x, -700.0, 700.0);
  const auto twos = static_cast<std::int64_t>(x * std::numbers::log2e + (x < 0 ? -0.5 : 0.5));
  const double rest = x - static_cast<double>(twos) * std::numbers::ln2;
  double series = 1;
  for (int k = 11; k > 0; --k) series = 1 + series * (rest * (1.0 / k));
  return series * std::bit_cast<double>((twos + 1023) << 52);
}

/// 0 where `base` is not positive.
inline double pow(double base, double exponent) { return base > 0 ? exp(exponent * log(base)) : 0; }

inline double sin_degrees(double degrees) {
  const double half_turns = std::round(degrees / 180);
  const double x = (degrees - 180 * half_turns) * (std::numbers::pi / 180);
  double series = 1;
  for (int k = 20; k > 0; k -= 2) series = 1 - series * (x * x * (1.0 / (k * (k + 1))));
  return std::fmod(half_turns, 2) == 0 ? x * series : -x * series;
}

inline double cos_degrees(double degrees) { return sin_degrees(90 - degrees); }

/// The rise over run of a slope of `degrees`.
inline double tan_degrees(double degrees) { return sin_degrees(degrees) / cos_degrees(degrees); }

/// The angle of a slope of `rise` over a run of 1.
inline double atan_degrees(double rise) {
  for (int halving = 0; halving < 3; ++halving) rise /= 1 + std::sqrt(1 + rise * rise);
  double series = 0;
  for (int k = 17; k > 0; k -= 2) series = 1.0 / k - series * (rise * rise);
  return 8 * rise * series * (180 / std::numbers::pi);
}

/// 0 up to `low`, 1 from `high`, and a smooth curve between them. A hard step where they are equal.
inline float smoothstep(float low, float high, float x) {
  if (x >= high) return 1;
  if (x <= low) return 0;
  const float t = (x - low) / (high - low);
  return t * t * (3 - 2 * t);
}

/// Exactly `from` at 0 and exactly `to` at 1.
inline float mix(float from, float to, float share) { return share >= 1 ? to : from + (to - from) * share; }

}  // namespace hogback::math
