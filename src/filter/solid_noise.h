#pragma once

// 3D noise, for texturing steep ground. A 2D pattern projected from above would be stretched on a cliff.

#include <cstdint>
#include <span>

#include "core/vec3.h"

namespace hogback {

struct NoiseSample {
  float value;  ///< within ±1
  Vec3 gradient;
};

/// Smooth value noise with features about 1 apart.
NoiseSample solid_noise(Vec3 point, std::uint32_t seed);

/// Sums octaves of solid_noise, each about half the size and `gain` times the amplitude of the previous one.
float solid_fractal(Vec3 point, int octaves, float gain, std::uint32_t seed);

/// The same values for many points, several times as fast.
void solid_fractal(std::span<const Vec3> points, int octaves, float gain, std::uint32_t seed, float* out);

/// Quicker still for points on the axis x = z = 0, of which only the heights are given. `out` may be those.
void upright_fractal(std::span<const float> heights, int octaves, float gain, std::uint32_t seed, float* out);

/// A point's place among Voronoi cells of about unit size (Worley 1996).
struct VoronoiSample {
  Vec3 offset;     ///< from the cell's own site to the point
  float border;    ///< the distance to the wall shared with the second nearest site
  Vec3 character;  ///< three random numbers within ±1, the same throughout the cell
};

VoronoiSample solid_voronoi(Vec3 point, std::uint32_t seed);

/// The same for many points, several times as fast.
void solid_voronoi(std::span<const Vec3> points, std::uint32_t seed, VoronoiSample* out);

/// The 2D form of solid_voronoi. It ignores y, so its cells are upright columns.
VoronoiSample flat_voronoi(Vec3 point, std::uint32_t seed);

}  // namespace hogback
