#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace hogback::kernels {

enum class NoiseBasis { perlin, simplex };

/// One layer of noise, sampled at (x cos - y sin + shift_x, x sin + y cos + shift_y).
struct Octave {
  float cos;  ///< of the octave's turn, times its frequency
  float sin;
  float shift_x;
  float shift_y;
  float amplitude;
  std::uint32_t seed;
};

/// Writes the sum of the octaves at each point (x[i], y[i]) to out[i]. Before its amplitude is applied, a
/// plain octave stays within about ±1. A ridged one runs from 0 to 1, and is damped where the octave before
/// it was low.
void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out);

/// Two unrelated sums of plain simplex noise, for little more than the cost of one. The first is that of
/// fractal_noise.
void simplex_pair(std::span<const Octave> octaves, const float* x, const float* y, std::size_t count,
                  std::array<float*, 2> out);

/// Adds `amplitude` times 3D value noise, which is within ±1, to sum[i]. The noise is sampled at (x[i], y[i],
/// z[i]) times `frequency`.
void add_solid_noise(const float* x, const float* y, const float* z, std::size_t count, float frequency,
                     float amplitude, std::uint32_t seed, float* sum);

}  // namespace hogback::kernels
