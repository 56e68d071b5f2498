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

template <class D, class V>
HWY_INLINE auto lattice_key(D /*d*/, V column, V row, std::uint32_t seed) {
  const hn::RebindToUnsigned<D> du;
  const hn::RebindToSigned<D> di;
  return hn::Set(du, seed) + hn::BitCast(du, hn::ConvertTo(di, column)) * hn::Set(du, kColumnKey) +
         hn::BitCast(du, hn::ConvertTo(di, row)) * hn::Set(du, kRowKey);
}

/// The height at offset (x, y) of the random plane through a lattice point. Gradients fill a square
/// evenly, so that no few directions stand out.
template <class D, class U, class V>
HWY_INLINE V lattice_plane(D d, U key, V x, V y) {
  const hn::RebindToUnsigned<D> du;
  const hn::RebindToSigned<D> di;
  const U bits = scramble(du, key);
  const V along_x = hn::ConvertTo(d, hn::ShiftRight<16>(hn::BitCast(di, bits)));
  const V along_y = hn::ConvertTo(d, hn::ShiftRight<16>(hn::BitCast(di, hn::ShiftLeft<16>(bits))));
  return (along_x * x + along_y * y) * hn::Set(d, 0x1p-15F);
}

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
  return lerp(edge(key, v), edge(key + hn::Set(du, kRowKey), v - one), fade(v)) * hn::Set(d, 1.5F);
}

template <class D, class V>
HWY_INLINE V simplex(D d, V x, V y, std::uint32_t seed) {
  constexpr float kSkew = 0.36602540F;    // (sqrt(3) - 1) / 2
  constexpr float kUnskew = 0.21132487F;  // (3 - sqrt(3)) / 6
  const hn::RebindToUnsigned<D> du;
  const V skew = (x + y) * hn::Set(d, kSkew);
  const V column = hn::Floor(x + skew);
  const V row = hn::Floor(y + skew);
  const V unskew = (column + row) * hn::Set(d, kUnskew);
  const V u = x - column + unskew;
  const V v = y - row + unskew;
  const auto key = lattice_key(d, column, row, seed);
  const auto corner = [&](auto key_step, V offset_x, V offset_y) HWY_ATTR {
    const V dx = u - offset_x;
    const V dy = v - offset_y;
    const V reach = hn::Max(hn::Set(d, 0.5F) - dx * dx - dy * dy, hn::Zero(d));
    return (reach * reach) * (reach * reach) * lattice_plane(d, key + key_step, dx, dy);
  };
  const auto east = u > v;  // which of the cell's two triangles holds the point
  const V ahead = hn::Set(d, 1 - kUnskew);
  const V behind = hn::Set(d, -kUnskew);
  const V far = hn::Set(d, 1 - 2 * kUnskew);
  const V sum =
      corner(hn::Zero(du), hn::Zero(d), hn::Zero(d)) +
      corner(hn::IfThenElse(hn::RebindMask(du, east), hn::Set(du, kColumnKey), hn::Set(du, kRowKey)),
             hn::IfThenElse(east, ahead, behind), hn::IfThenElse(east, behind, ahead)) +
      corner(hn::Set(du, kColumnKey + kRowKey), far, far);
  return sum * hn::Set(d, 75.0F);
}

/// Random values at the corners of a cube, blended smoothly.
template <class D, class V>
HWY_INLINE V solid_value(D d, V x, V y, V z, std::uint32_t seed) {
  constexpr std::uint32_t kLayerKey = 0xC2B2AE3DU;
  const hn::RebindToUnsigned<D> du;
  const hn::RebindToSigned<D> di;
  const auto fade = [&](V t) HWY_ATTR {
    t = t - hn::Floor(t);
    return t * t * (hn::Set(d, 3.0F) - (t + t));
  };
  const auto key = lattice_key(d, hn::Floor(x), hn::Floor(y), seed) +
                   hn::BitCast(du, hn::ConvertTo(di, hn::Floor(z))) * hn::Set(du, kLayerKey);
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
