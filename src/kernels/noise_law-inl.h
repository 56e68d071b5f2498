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

/// Gradients are signed 16-bit integers, and this scales them to ±1.
constexpr float kPlaneUnit = 0x1p-15F;

/// The height at offset (x, y) of the random plane through a lattice point, in kPlaneUnit. Gradients fill a
/// square evenly, so that no few directions stand out.
template <class D, class U, class V>
HWY_INLINE V lattice_plane(D d, U key, V x, V y) {
  const hn::RebindToUnsigned<D> du;
  const hn::RebindToSigned<D> di;
  const U bits = scramble(du, key);
  const V along_x = hn::ConvertTo(d, hn::ShiftRight<16>(hn::BitCast(di, bits)));
  const V along_y = hn::ConvertTo(d, hn::ShiftRight<16>(hn::BitCast(di, hn::ShiftLeft<16>(bits))));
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

constexpr float kUnskew = 0.21132487F;  // (3 - sqrt(3)) / 6

/// Turns a point into its offset from the first corner of its cell, and returns that corner's key.
template <class D, class V>
HWY_INLINE auto enter_simplex_cell(D d, V& x, V& y, std::uint32_t seed) {
  constexpr float kSkew = 0.36602540F;  // (sqrt(3) - 1) / 2
  const V skew = (x + y) * hn::Set(d, kSkew);
  const V column = hn::Floor(x + skew);
  const V row = hn::Floor(y + skew);
  const V unskew = (column + row) * hn::Set(d, kUnskew);
  x = x - column + unskew;
  y = y - row + unskew;
  return lattice_key(d, column, row, seed);
}

/// Returns the contribution of one of the triangle's three corners, in kSimplexUnit. `key`, `u` and `v` come
/// from enter_simplex_cell.
template <int kCorner, class D, class U, class V>
HWY_INLINE V simplex_corner(D d, U key, V u, V v) {
  const hn::RebindToUnsigned<D> du;
  if constexpr (kCorner == 1) {
    const auto east = u > v;  // which of the cell's two triangles holds the point
    const V ahead = hn::Set(d, 1 - kUnskew);
    const V behind = hn::Set(d, -kUnskew);
    key = key + hn::IfThenElse(hn::RebindMask(du, east), hn::Set(du, kColumnKey), hn::Set(du, kRowKey));
    u = u - hn::IfThenElse(east, ahead, behind);
    v = v - hn::IfThenElse(east, behind, ahead);
  } else if constexpr (kCorner == 2) {
    key = key + hn::Set(du, kColumnKey + kRowKey);
    u = u - hn::Set(d, 1 - 2 * kUnskew);
    v = v - hn::Set(d, 1 - 2 * kUnskew);
  }
  const V reach = hn::Max(hn::Set(d, 0.5F) - u * u - v * v, hn::Zero(d));
  return (reach * reach) * (reach * reach) * lattice_plane(d, key, u, v);
}

/// Scales the sum of the three corners to a range of about ±1.
constexpr float kSimplexUnit = 75 * kPlaneUnit;

/// Returns 3D value noise: random values at the corners of a unit cube, blended smoothly.
template <class D, class V>
HWY_INLINE V solid_value(D d, V x, V y, V z, std::uint32_t seed) {
  constexpr std::uint32_t kLayerKey = 0xC2B2AE3DU;
  const hn::RebindToUnsigned<D> du;
  const hn::RebindToSigned<D> di;
  const auto fade = [&](V t) HWY_ATTR {
    t = t - hn::Floor(t);
    return t * t * (hn::Set(d, 3.0F) - (t + t));
  };
  const auto key =
      lattice_key(d, hn::Floor(x), hn::Floor(y), seed) + whole_bits(d, hn::Floor(z)) * hn::Set(du, kLayerKey);
  const auto corner = [&](std::uint32_t step) HWY_ATTR {
    return hn::ConvertTo(d, hn::ShiftRight<16>(hn::BitCast(di, scramble(du, key + hn::Set(du, step)))));
  };
  const auto edge = [&](std::uint32_t step)
                        HWY_ATTR { return lerp(corner(step), corner(step + kColumnKey), fade(x)); };
  const auto face = [&](std::uint32_t step)
                        HWY_ATTR { return lerp(edge(step), edge(step + kRowKey), fade(y)); };
  return lerp(face(0), face(kLayerKey), fade(z)) * hn::Set(d, 0x1p-15F);
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
