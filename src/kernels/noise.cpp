#include "kernels/noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/noise_law-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

/// A batch of points. Each stage of the work on it is a short loop over the batch. In one long loop the
/// processor would wait on each point's chain of multiplications, and run out of registers.
class NoiseBatch {
 public:
  static constexpr std::size_t kLength = 256;

 protected:
  using D = hn::CappedTag<float, 16>;
  using DU = hn::RebindToUnsigned<D>;
  using V = hn::Vec<D>;
  template <class T = float>
  struct alignas(64) Run : std::array<T, kLength> {};
  using Keys = Run<std::uint32_t>;

  static HWY_INLINE V get(const Run<>& values, std::size_t i) { return hn::Load(D(), &values[i]); }
  static HWY_INLINE hn::Vec<DU> get(const Keys& keys, std::size_t i) { return hn::Load(DU(), &keys[i]); }
  static HWY_INLINE void set(Run<>& values, std::size_t i, V value) { hn::Store(value, D(), &values[i]); }
  static HWY_INLINE void set(Keys& keys, std::size_t i, hn::Vec<DU> key) { hn::Store(key, DU(), &keys[i]); }

  /// The rest of the last vector is set to 0.
  HWY_INLINE void read(const float* from, Run<>& to) const {
    std::size_t i = 0;
    for (; i + hn::Lanes(D()) <= count_; i += hn::Lanes(D())) set(to, i, hn::LoadU(D(), from + i));
    if (i < count_) set(to, i, hn::Zero(D()));
    for (; i < count_; ++i) to[i] = from[i];
  }

  HWY_INLINE void write(const Run<>& from, float* to) const {
    for_lanes(0, count_,
              [&](auto d, std::size_t i) HWY_ATTR { hn::StoreU(hn::LoadU(d, &from[i]), d, to + i); });
  }

  template <class Body>
  HWY_INLINE void for_vectors(const Body& body) const {
    for (std::size_t i = 0, end = count_; i < end; i += hn::Lanes(D())) body(i);
  }

  std::size_t count_ = 0;
};

/// Sums octaves of gradient noise. With `kPair`, it sums a second noise that has each gradient turned by a
/// right angle.
template <bool kPair>
class GradientNoise : public NoiseBatch {  // NOLINT(cppcoreguidelines-pro-type-member-init)
 public:
  HWY_INLINE void start(const float* x, const float* y, std::size_t count) {
    count_ = count;
    read(x, east_);
    read(y, south_);
    for_vectors([&](std::size_t i) HWY_ATTR {
      set(damping_, i, hn::Set(D(), 1.0F));
      for (Run<>& sum : sums_) set(sum, i, hn::Zero(D()));
    });
  }

  template <bool kRidged>
  HWY_INLINE void add(NoiseBasis basis, const Octave octave) {
    const D d;
    const auto accumulate = [&](std::size_t i, std::size_t n, V value) HWY_ATTR {
      if constexpr (kRidged) {
        const V crest = hn::Max(hn::Set(d, 1.0F) - hn::Abs(value), hn::Zero(d));
        value = crest * crest * get(damping_, i);
        set(damping_, i, clamp_unit(d, value + value));
      }
      set(sums_[n], i, get(sums_[n], i) + value * hn::Set(d, octave.amplitude));
    };
    for_vectors([&](std::size_t i) HWY_ATTR {
      const V cos = hn::Set(d, octave.cos);
      const V sin = hn::Set(d, octave.sin);
      const V x = get(east_, i);
      const V y = get(south_, i);
      set(u_, i, x * cos - y * sin + hn::Set(d, octave.shift_x));
      set(v_, i, x * sin + y * cos + hn::Set(d, octave.shift_y));
    });
    if (basis == NoiseBasis::perlin) {
      return for_vectors([&](std::size_t i)
                             HWY_ATTR { accumulate(i, 0, perlin(d, get(u_, i), get(v_, i), octave.seed)); });
    }
    find_cells(octave.seed);
    hash_corners();
    weigh_corner<0>([&](std::size_t i, std::size_t n, V part) HWY_ATTR { set(values_[n], i, part); });
    weigh_corner<1>([&](std::size_t i, std::size_t n, V part)
                        HWY_ATTR { set(values_[n], i, get(values_[n], i) + part); });
    weigh_corner<2>([&](std::size_t i, std::size_t n, V part) HWY_ATTR {
      accumulate(i, n, (get(values_[n], i) + part) * hn::Set(d, kSimplexUnit));
    });
  }

  HWY_INLINE void write_sums(std::size_t n, float* out) const { write(sums_[n], out); }

 private:
  /// Turns each point into its offset from the first corner of its cell, and finds that corner's key.
  HWY_INLINE void find_cells(std::uint32_t seed) {
    const D d;
    for_vectors([&](std::size_t i) HWY_ATTR {
      const V u = get(u_, i);
      const V v = get(v_, i);
      const V skew = (u + v) * hn::Set(d, kSkew);
      set(column_, i, hn::Floor(u + skew));
      set(row_, i, hn::Floor(v + skew));
    });
    for_vectors([&](std::size_t i) HWY_ATTR {
      const V column = get(column_, i);
      const V row = get(row_, i);
      const V unskew = (column + row) * hn::Set(d, kUnskew);
      set(u_, i, get(u_, i) - column + unskew);
      set(v_, i, get(v_, i) - row + unskew);
      set(hashes_[0], i, lattice_key(d, column, row, seed));
    });
  }

  HWY_INLINE void hash_corners() {
    for_vectors([&](std::size_t i) HWY_ATTR {
      const auto key = get(hashes_[0], i);
      const V u = get(u_, i);
      const V v = get(v_, i);
      set(hashes_[0], i, stir(DU(), simplex_key<0>(D(), key, u, v)));
      set(hashes_[1], i, stir(DU(), simplex_key<1>(D(), key, u, v)));
      set(hashes_[2], i, stir(DU(), simplex_key<2>(D(), key, u, v)));
    });
  }

  /// Calls `take(i, n, part)` with what that corner gives to noise n, in kSimplexUnit.
  template <int kCorner, class Take>
  HWY_INLINE void weigh_corner(const Take& take) const {
    for_vectors([&](std::size_t i) HWY_ATTR {
      V u = get(u_, i);
      V v = get(v_, i);
      const V weight = simplex_weight<kCorner>(D(), u, v);
      V x;
      V y;
      lattice_gradient(D(), get(hashes_[kCorner], i), x, y);
      take(i, 0, weight * (x * u + y * v));
      if constexpr (kPair) take(i, 1, weight * (x * v - y * u));
    });
  }

  Run<> east_, south_, u_, v_, column_, row_, damping_;
  std::array<Keys, 3> hashes_;
  std::array<Run<>, kPair ? 2 : 1> values_, sums_;
};

/// 3D value noise: random values at the corners of a unit cube, blended smoothly.
class ValueNoise : public NoiseBatch {  // NOLINT(cppcoreguidelines-pro-type-member-init)
 public:
  HWY_INLINE void add(std::array<const float*, 3> axes, std::size_t count, float frequency, float amplitude,
                      std::uint32_t seed, float* sum) {
    const D d;
    count_ = count;
    read(sum, sum_);
    for_vectors([&](std::size_t i) HWY_ATTR { set(keys_, i, hn::Set(DU(), seed)); });
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      read(axes[axis], fades_[axis]);
      const auto step = hn::Set(DU(), std::array{kColumnKey, kRowKey, kLayerKey}[axis]);
      for_vectors([&](std::size_t i) HWY_ATTR {
        const V at = hn::Min(hn::Max(get(fades_[axis], i) * hn::Set(d, frequency), hn::Set(d, -1e9F)),
                             hn::Set(d, 1e9F));
        const V t = at - hn::Floor(at);
        set(keys_, i, get(keys_, i) + whole_bits(d, hn::Floor(at)) * step);
        set(fades_[axis], i, t * t * (hn::Set(d, 3.0F) - (t + t)));
      });
    }
    blend_face(0, faces_[0]);
    blend_face(kLayerKey, faces_[1]);
    for_vectors([&](std::size_t i) HWY_ATTR {
      const V value = lerp(get(faces_[0], i), get(faces_[1], i), get(fades_[2], i)) * hn::Set(d, 0x1p-15F);
      set(sum_, i, get(sum_, i) + hn::Set(d, amplitude) * value);
    });
    write(sum_, sum);
  }

 private:
  /// A row stays long in one cube of a low octave, so the corners are hashed again only when a key changes.
  HWY_INLINE void blend_face(std::uint32_t step, Run<>& face) const {
    const D d;
    auto key = hn::Not(get(keys_, 0));
    V a = hn::Zero(d), b = a, c = a, e = a;  // NOLINT(readability-isolate-declaration)
    for_vectors([&](std::size_t i) HWY_ATTR {
      if (!hn::AllTrue(DU(), key == get(keys_, i))) {
        key = get(keys_, i);
        a = solid_corner(d, key + hn::Set(DU(), step));
        b = solid_corner(d, key + hn::Set(DU(), step + kColumnKey));
        c = solid_corner(d, key + hn::Set(DU(), step + kRowKey));
        e = solid_corner(d, key + hn::Set(DU(), step + kRowKey + kColumnKey));
      }
      set(face, i, lerp(lerp(a, b, get(fades_[0], i)), lerp(c, e, get(fades_[0], i)), get(fades_[1], i)));
    });
  }

  std::array<Run<>, 3> fades_;
  std::array<Run<>, 2> faces_;
  Run<> sum_;
  Keys keys_;
};

void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out) {
  GradientNoise<false> noise;
  for (std::size_t first = 0; first < count; first += NoiseBatch::kLength) {
    noise.start(x + first, y + first, HWY_MIN(count - first, NoiseBatch::kLength));
    for (const Octave& octave : octaves)
      ridged ? noise.add<true>(basis, octave) : noise.add<false>(basis, octave);
    noise.write_sums(0, out + first);
  }
}

void simplex_pair(std::span<const Octave> octaves, const float* x, const float* y, std::size_t count,
                  std::array<float*, 2> out) {
  GradientNoise<true> noise;
  for (std::size_t first = 0; first < count; first += NoiseBatch::kLength) {
    noise.start(x + first, y + first, HWY_MIN(count - first, NoiseBatch::kLength));
    for (const Octave& octave : octaves) noise.add<false>(NoiseBasis::simplex, octave);
    for (std::size_t n = 0; n < out.size(); ++n) noise.write_sums(n, out[n] + first);
  }
}

void add_solid_noise(const float* x, const float* y, const float* z, std::size_t count, float frequency,
                     float amplitude, std::uint32_t seed, float* sum) {
  ValueNoise noise;
  for (std::size_t first = 0; first < count; first += NoiseBatch::kLength) {
    noise.add({x + first, y + first, z + first}, HWY_MIN(count - first, NoiseBatch::kLength), frequency,
              amplitude, seed, sum + first);
  }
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

HWY_EXPORT(simplex_pair);
void simplex_pair(std::span<const Octave> octaves, const float* x, const float* y, std::size_t count,
                  std::array<float*, 2> out) {
  HWY_DYNAMIC_DISPATCH(simplex_pair)(octaves, x, y, count, out);
}

HWY_EXPORT(fractal_noise);
void fractal_noise(NoiseBasis basis, bool ridged, std::span<const Octave> octaves, const float* x,
                   const float* y, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(fractal_noise)(basis, ridged, octaves, x, y, count, out);
}

}  // namespace hogback::kernels
#endif
