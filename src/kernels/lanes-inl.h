// Helpers for every kernel. Highway includes this file once for each instruction set.
//
// Kernels use only operations that IEEE 754 defines exactly: no MulAdd, no approximate reciprocals,
// and no sum whose order depends on the vector width.

#if defined(HOGBACK_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HOGBACK_LANES_INL_H
#undef HOGBACK_LANES_INL_H
#else
#define HOGBACK_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Calls `body(d, i)` for whole vectors of T from `begin`, then for single lanes up to `end`.
template <class T = float, class Body>
HWY_INLINE void for_lanes(std::size_t begin, std::size_t end, const Body& body) {
  const hn::ScalableTag<T> wide;
  std::size_t i = begin;
  for (; i + hn::Lanes(wide) <= end; i += hn::Lanes(wide)) body(wide, i);
  for (; i < end; ++i) body(hn::CappedTag<T, 1>(), i);
}

/// Like for_lanes, but ends with a vector that overlaps the previous one instead of with single lanes. `body`
/// must therefore be safe to run twice on an element.
template <class T = float, class Body>
HWY_INLINE void for_lanes_overlapping(std::size_t begin, std::size_t end, const Body& body) {
  const hn::ScalableTag<T> wide;
  const std::size_t lanes = hn::Lanes(wide);
  if (begin + lanes > end) {
    for (std::size_t i = begin; i < end; ++i) body(hn::CappedTag<T, 1>(), i);
    return;
  }
  for (std::size_t i = begin; i < end; i += lanes) body(wide, HWY_MIN(i, end - lanes));
}

/// Returns the lanes `first`, `first` + 1 and so on. Highway's Iota is not given `first` directly, because
/// with a variable it goes through memory and stalls.
template <class D>
HWY_INLINE hn::Vec<D> count_from(D d, std::size_t first) {
  return hn::Iota(d, 0) + hn::Set(d, static_cast<std::uint32_t>(first));
}

/// Packs a mask into an integer, with lane 0 in the lowest bit.
template <class D>
HWY_INLINE std::uint32_t bits_of(D d, hn::Mask<D> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(d, mask, bytes.data());
  // Reading more bytes than were stored would wait for them to reach the cache.
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes.data(), (hn::Lanes(d) + 7) / 8);
  return bits;
}

/// All of `scramble` but its last step, which changes only the lower half of a lane.
template <class D, class V>
HWY_INLINE V stir(D d, V bits) {
  bits = hn::Xor(bits, hn::ShiftRight<16>(bits)) * hn::Set(d, 0x7FEB352DU);
  return hn::Xor(bits, hn::ShiftRight<15>(bits)) * hn::Set(d, 0x846CA68BU);
}

/// Scatters the bits of each 32-bit lane, so that neighbouring inputs give unrelated outputs.
template <class D, class V>
HWY_INLINE V scramble(D d, V bits) {
  bits = stir(d, bits);
  return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

/// Converts unsigned lanes that are known to be under 2^31.
template <class D, class V>
HWY_INLINE hn::Vec<D> small_to_float(D d, V bits) {
  return hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<D>(), bits));
}

template <class D, class V>
HWY_INLINE V clamp_unit(D d, V value) {
  return hn::Min(hn::Max(value, hn::Zero(d)), hn::Set(d, 1.0F));
}

template <class V>
HWY_INLINE V lerp(V from, V to, V share) {
  return from + (to - from) * share;
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
