// Gradient noise at one point (Perlin 1985, 2001 and 2002), with hashed gradients in place of a table.

#if defined(HOGBACK_NOISE_LAW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HOGBACK_NOISE_LAW_INL_H
#undef HOGBACK_NOISE_LAW_INL_H
#else
#define HOGBACK_NOISE_LAW_INL_H
#endif

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

// A lattice point's key is seed + column * kColumnKey + row * kRowKey.
constexpr std::uint32_t kColumnKey = 0x9E3779B1U;
constexpr std::uint32_t kRowKey = 0x85EBCA77U;

/// Converts whole-valued floats within ±2^22 to integers. That range is enough, because larger floats have
/// too few fractional bits to make noise from.
template <class D, class V>
HWY_INLINE auto whole_bits(D d, V whole) {
  const hn::RebindToUnsigned<D> du;
  const V bias = hn::Set(d, 0x1.8p23F);
  return hn::BitCast(du, whole + bias) - hn::BitCast(du, bias);
}

template <class D, class V>
HWY_INLINE auto lattice_key(D d, V column, V row, std::uint32_t seed) {
  const hn::RebindToUnsigned<D> du;
  return hn::Set(du, seed) + whole_bits(d, column) * hn::Set(du, kColumnKey) +
         whole_bits(d, row) * hn::Set(du, kRowKey);
}

/// Gradients are signed 16-bit integers in the upper half of a lane, and this scales them to ±1.
constexpr float kPlaneUnit = 0x1p-31F;

/// The random gradient of a lattice point, in kPlaneUnit, from the `stir` of its key. Gradients fill a square
/// evenly, so that no few directions stand out. They are the two halves of the key's `scramble`.
template <class D, class U, class V>
HWY_INLINE void lattice_gradient(D d, U stirred, V& x, V& y) {
  const hn::RebindToSigned<D> di;
  const U upper = hn::And(stirred, hn::Set(hn::RebindToUnsigned<D>(), 0xFFFF0000U));
  x = hn::ConvertTo(d, hn::BitCast(di, upper));
  y = hn::ConvertTo(d, hn::BitCast(di, hn::Xor(hn::ShiftLeft<16>(stirred), upper)));
}

/// The height at offset (x, y) of the random plane through a lattice point, in kPlaneUnit.
template <class D, class U, class V>
HWY_INLINE V lattice_plane(D d, U key, V x, V y) {
  V along_x;
  V along_y;
  lattice_gradient(d, stir(hn::RebindToUnsigned<D>(), key), along_x, along_y);
  return along_x * x + along_y * y;
}

/// Scales Perlin noise to a range of about ±1.
constexpr float kPerlinUnit = 1.5F * kPlaneUnit;

template <class D, class V>
HWY_INLINE V perlin(D d, V x, V y, std::uint32_t seed) {
  const hn::RebindToUnsigned<D> du;
  const V one = hn::Set(d, 1.0F);
  const V column = hn::Floor(x);
  const V row = hn::Floor(y);
  const V u = x - column;
  const V v = y - row;
  const auto fade = [&](V t) HWY_ATTR {
    return t * t * t * (t * (t * hn::Set(d, 6.0F) - hn::Set(d, 15.0F)) + hn::Set(d, 10.0F));
  };
  const auto edge = [&](auto key, V down) HWY_ATTR {
    return lerp(lattice_plane(d, key, u, down),
                lattice_plane(d, key + hn::Set(du, kColumnKey), u - one, down), fade(u));
  };
  const auto key = lattice_key(d, column, row, seed);
  return lerp(edge(key, v), edge(key + hn::Set(du, kRowKey), v - one), fade(v)) * hn::Set(d, kPerlinUnit);
}

constexpr float kSkew = 0.36602540F;    // (sqrt(3) - 1) / 2
constexpr float kUnskew = 0.21132487F;  // (3 - sqrt(3)) / 6

/// The key of one of the three corners of a point's triangle. `key` is that of the first corner of its cell,
/// and (u, v) is its offset from there.
template <int kCorner, class D, class U, class V>
HWY_INLINE U simplex_key(D /*d*/, U key, V u, V v) {
  const hn::RebindToUnsigned<D> du;
  if constexpr (kCorner == 1)
    return key + hn::IfThenElse(hn::RebindMask(du, u > v), hn::Set(du, kColumnKey), hn::Set(du, kRowKey));
  return kCorner == 2 ? key + hn::Set(du, kColumnKey + kRowKey) : key;
}

/// Turns that offset into the one from the corner, and returns the corner's weight.
template <int kCorner, class D, class V>
HWY_INLINE V simplex_weight(D d, V& u, V& v) {
  if constexpr (kCorner == 1) {
    const auto east = u > v;  // which of the cell's two triangles holds the point
    const V ahead = hn::Set(d, 1 - kUnskew);
    const V behind = hn::Set(d, -kUnskew);
    u = u - hn::IfThenElse(east, ahead, behind);
    v = v - hn::IfThenElse(east, behind, ahead);
  } else if constexpr (kCorner == 2) {
    u = u - hn::Set(d, 1 - 2 * kUnskew);
    v = v - hn::Set(d, 1 - 2 * kUnskew);
  }
  const V reach = hn::Max(hn::Set(d, 0.5F) - u * u - v * v, hn::Zero(d));
  return (reach * reach) * (reach * reach);
}

/// Scales the sum of the three corners to a range of about ±1.
constexpr float kSimplexUnit = 75 * kPlaneUnit;

constexpr std::uint32_t kLayerKey = 0xC2B2AE3DU;

/// The random value of a corner of 3D value noise, within ±2^15.
template <class D, class U>
HWY_INLINE hn::Vec<D> solid_corner(D d, U key) {
  return hn::ConvertTo(
      d, hn::ShiftRight<16>(hn::BitCast(hn::RebindToSigned<D>(), stir(hn::RebindToUnsigned<D>(), key))));
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
