#pragma once

#include <algorithm>
#include <cmath>

namespace hogback {

/// A point or direction (x east, y up, z south, in metres), or a colour in linear light.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Vec3 operator*(Vec3 other) const { return {x * other.x, y * other.y, z * other.z}; }
  constexpr Vec3 operator*(float scale) const { return {x * scale, y * scale, z * scale}; }
  constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
  bool operator==(const Vec3&) const = default;
};

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 mix(Vec3 from, Vec3 to, float share) { return from + (to - from) * share; }
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }

inline constexpr Vec3 kUp{0, 1, 0};

/// Straight up for a vector of no length.
inline Vec3 unit(Vec3 v) {
  const float largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
  if (largest < 1e-30F) return kUp;
  v = v * (1 / largest);  // so that the squares cannot overflow
  return v * (1 / length(v));
}

}  // namespace hogback
