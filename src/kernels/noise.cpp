#include "kernels/noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/noise_law-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out) {
  for_lanes_overlapping(0, count, [&](auto d, std::size_t i) HWY_ATTR {
    const auto east = hn::LoadU(d, x + i);
    const auto south = hn::LoadU(d, y + i);
    auto sum = hn::Zero(d);
    auto damping = hn::Set(d, 1.0F);
    for (const Octave& octave : octaves) {
      const auto cos = hn::Set(d, octave.cos);
      const auto sin = hn::Set(d, octave.sin);
      const auto u = east * cos - south * sin + hn::Set(d, octave.shift_x);
      const auto v = east * sin + south * cos + hn::Set(d, octave.shift_y);
      auto value = basis == NoiseBasis::perlin ? perlin(d, u, v, octave.seed) : simplex(d, u, v, octave.seed);
      if (ridged) {
        const auto crest = hn::Max(hn::Set(d, 1.0F) - hn::Abs(value), hn::Zero(d));
        value = crest * crest * damping;
        damping = clamp_unit(d, value + value);
      }
      sum = sum + value * hn::Set(d, octave.amplitude);
    }
    hn::StoreU(sum, d, out + i);
  });
}

void add_solid_noise(const float* x, const float* y, const float* z, std::size_t count, float frequency,
                     float amplitude, std::uint32_t seed, float* sum) {
  for_lanes(0, count, [&](auto d, std::size_t i) HWY_ATTR {
    const auto at = [&](const float* axis) HWY_ATTR {
      return hn::Min(hn::Max(hn::LoadU(d, axis + i) * hn::Set(d, frequency), hn::Set(d, -1e9F)),
                     hn::Set(d, 1e9F));
    };
    hn::StoreU(hn::LoadU(d, sum + i) + hn::Set(d, amplitude) * solid_value(d, at(x), at(y), at(z), seed), d,
               sum + i);
  });
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {

HWY_EXPORT(add_solid_noise);
void add_solid_noise(const float* x, const float* y, const float* z, std::size_t count, float frequency,
                     float amplitude, std::uint32_t seed, float* sum) {
  HWY_DYNAMIC_DISPATCH(add_solid_noise)(x, y, z, count, frequency, amplitude, seed, sum);
}

HWY_EXPORT(fractal_noise);
void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(fractal_noise)(basis, ridged, octaves, x, y, count, out);
}

}  // namespace hogback::kernels
#endif
