// The physics of droplet (hydraulic) erosion: what one drop does in one step (Beyer 2015).

#if defined(HOGBACK_DROP_LAW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HOGBACK_DROP_LAW_INL_H
#undef HOGBACK_DROP_LAW_INL_H
#else
#define HOGBACK_DROP_LAW_INL_H
#endif

#include "kernels/drops.h"
#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

/// Blends each drop's heading with the downhill direction. `rise_x` and `rise_y` are the height gained by a
/// step east and a step south. Returns a mask that is false for drops that are left with no direction.
template <class D, class V>
HWY_INLINE auto steer(D d, const DropLaw& law, V rise_x, V rise_y, V& heading_x, V& heading_y) {
  const V x = heading_x * hn::Set(d, law.inertia) - rise_x * hn::Set(d, law.pull);
  const V y = heading_y * hn::Set(d, law.inertia) - rise_y * hn::Set(d, law.pull);
  const V square = x * x + y * y;
  const V least = hn::Set(d, 1e-30F);
  const V scale = hn::Set(d, 1.0F) / hn::Sqrt(hn::Max(square, least));
  heading_x = x * scale;
  heading_y = y * scale;
  return square > least;
}

/// Returns the share of its erosion that a drop does on this slope. It rises smoothly from 0 at the steepness
/// `gate_start` to 1, so that gentle ground is spared.
template <class D, class V>
HWY_INLINE V gate(D d, const DropLaw& law, V rise_x, V rise_y) {
  const V steepness = hn::Sqrt(rise_x * rise_x + rise_y * rise_y);
  const V t = clamp_unit(d, (steepness - hn::Set(d, law.gate_start)) * hn::Set(d, law.gate_scale));
  return t * t * (hn::Set(d, 3.0F) - (t + t));
}

/// Returns the sediment that a drop would erode (positive) or deposit (negative) after descending by `fall`.
/// A drop that climbs deposits enough to fill the rise, if it carries that much.
template <class D, class V>
HWY_INLINE V exchange(D d, const DropLaw& law, V fall, V speed, V water, V load, V gate_share) {
  const V capacity = hn::Max(fall, hn::Set(d, law.min_fall)) * speed * water * hn::Set(d, law.capacity);
  const V shortfall = capacity - load;
  const V taken = hn::Min(shortfall * hn::Set(d, law.erosion), fall) * gate_share;
  const V downhill = hn::IfThenElse(shortfall < hn::Zero(d), shortfall * hn::Set(d, law.deposition), taken);
  return hn::IfThenElse(fall < hn::Zero(d), hn::Max(fall, hn::Neg(load)), downhill);
}

template <class D, class V>
HWY_INLINE V accelerate(D d, const DropLaw& law, V speed, V fall) {
  return hn::Sqrt(hn::Max(speed * speed + fall * hn::Set(d, law.gravity), hn::Zero(d)));
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
