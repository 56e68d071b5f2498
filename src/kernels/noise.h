#pragma once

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

/// The sum of the octaves at each point (x[i], y[i]). A plain octave stays within about ±1 of 0;
/// a ridged one runs from 0 to 1 and is damped where the octave before it was low.
void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out);

/// Adds `amplitude` x value noise at each point (x[i], y[i], z[i]) x `frequency`. It is within ±1.
void add_solid_noise(const float* x, const float* y, const float* z, std::size_t count, float frequency,
                     float amplitude, std::uint32_t seed, float* sum);

}  // namespace hogback::kernels
