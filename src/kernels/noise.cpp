#include "kernels/noise.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/noise_law-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

/// Sums octaves of noise for a batch of points. Each stage of an octave is a short loop over the batch. In
/// one long loop the processor would wait on each point's chain of multiplications, and run out of registers.
class NoiseRun {
 public:
  static constexpr std::size_t kLength = 256;

  HWY_INLINE void start(const float* x, const float* y, std::size_t count) {
    count_ = count;
    std::copy_n(x, count, east_.begin());
    std::copy_n(y, count, south_.begin());
    for_vectors([&](std::size_t i) HWY_ATTR {
      set(damping_, i, hn::Set(D(), 1.0F));
      set(sum_, i, hn::Zero(D()));
    });
  }

  HWY_INLINE void add(NoiseBasis basis, bool ridged, const Octave octave) {
    const D d;
    const auto rotate = [&](std::size_t i, V& u, V& v) HWY_ATTR {
      const V cos = hn::Set(d, octave.cos);
      const V sin = hn::Set(d, octave.sin);
      u = get(east_, i) * cos - get(south_, i) * sin + hn::Set(d, octave.shift_x);
      v = get(east_, i) * sin + get(south_, i) * cos + hn::Set(d, octave.shift_y);
    };
    const auto accumulate = [&](std::size_t i, V value) HWY_ATTR {
      if (ridged) {
        const V crest = hn::Max(hn::Set(d, 1.0F) - hn::Abs(value), hn::Zero(d));
        value = crest * crest * get(damping_, i);
        set(damping_, i, clamp_unit(d, value + value));
      }
      set(sum_, i, get(sum_, i) + value * hn::Set(d, octave.amplitude));
    };
    V u;
    V v;
    if (basis == NoiseBasis::perlin) {
      return for_vectors([&](std::size_t i) HWY_ATTR {
        rotate(i, u, v);
        accumulate(i, perlin(d, u, v, octave.seed));
      });
    }
    for_vectors([&](std::size_t i) HWY_ATTR {
      rotate(i, u, v);
      hn::Store(enter_simplex_cell(d, u, v, octave.seed), hn::RebindToUnsigned<D>(), &key_[i]);
      set(u_, i, u);
      set(v_, i, v);
    });
    for_vectors([&](std::size_t i) HWY_ATTR { set(value_, i, corner<0>(i) + corner<1>(i)); });
    for_vectors([&](std::size_t i)
                    HWY_ATTR { accumulate(i, (get(value_, i) + corner<2>(i)) * hn::Set(d, kSimplexUnit)); });
  }

  [[nodiscard]] const float* sums() const { return sum_.data(); }

 private:
  using D = hn::CappedTag<float, 16>;
  using V = hn::Vec<D>;
  template <class T = float>
  struct alignas(64) Run : std::array<T, kLength> {};

  static HWY_INLINE V get(const Run<>& values, std::size_t i) { return hn::Load(D(), &values[i]); }
  static HWY_INLINE void set(Run<>& values, std::size_t i, V value) { hn::Store(value, D(), &values[i]); }

  template <class Body>
  HWY_INLINE void for_vectors(const Body& body) const {
    for (std::size_t i = 0, end = count_; i < end; i += hn::Lanes(D())) body(i);
  }

  template <int kCorner>
  [[nodiscard]] HWY_INLINE V corner(std::size_t i) const {
    return simplex_corner<kCorner>(D(), hn::Load(hn::RebindToUnsigned<D>(), &key_[i]), get(u_, i),
                                   get(v_, i));
  }

  Run<> east_{}, south_{}, u_{}, v_{}, value_{}, damping_{}, sum_{};
  Run<std::uint32_t> key_{};
  std::size_t count_ = 0;
};

void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out) {
  NoiseRun run;
  for (std::size_t first = 0; first < count; first += NoiseRun::kLength) {
    const std::size_t length = HWY_MIN(count - first, NoiseRun::kLength);
    run.start(x + first, y + first, length);
    for (const Octave& octave : octaves) run.add(basis, ridged, octave);
    std::copy_n(run.sums(), length, out + first);
  }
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
