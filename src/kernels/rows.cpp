#include "kernels/rows.h"

#include <bit>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/rows.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

/// Computes base ^ exponent with the same series as math::log and math::exp, cut to the precision of a float.
template <class D, class V>
HWY_INLINE V power(D d, V base, float exponent) {
  const hn::RebindToSigned<D> di;
  const V one = hn::Set(d, 1.0F);
  const auto bits = hn::BitCast(di, hn::Max(base, hn::Set(d, 1e-37F)));
  const auto twos =
      hn::ShiftRight<23>(bits - hn::Set(di, std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)));
  const V mantissa = hn::BitCast(d, bits - twos * hn::Set(di, 1 << 23));
  const V s = (mantissa - one) / (mantissa + one);
  V series = hn::Set(d, 1.0F / 9);
  for (const float term : {1.0F / 7, 1.0F / 5, 1.0F / 3, 1.0F}) series = series * (s * s) + hn::Set(d, term);
  const V log2 = hn::ConvertTo(d, twos) + s * series * hn::Set(d, 2 * std::numbers::log2e_v<float>);

  const V scaled = hn::Min(hn::Max(log2 * hn::Set(d, exponent), hn::Set(d, -120.0F)), hn::Set(d, 120.0F));
  const V whole = hn::Floor(scaled + hn::Set(d, 0.5F));
  const V rest = (scaled - whole) * hn::Set(d, std::numbers::ln2_v<float>);
  series = hn::Set(d, 1.0F / 720);
  for (const float term : {1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F}) {
    series = series * rest + hn::Set(d, term);
  }
  const V scale = hn::BitCast(d, hn::ShiftLeft<23>(hn::ConvertTo(di, whole) + hn::Set(di, 127)));
  return hn::IfThenElseZero(base > hn::Zero(d), series * scale);
}

void weigh_rows(std::span<const float* const> rows, const float* weights, std::size_t count, float* out) {
  // Four independent sums are kept, because a single one would wait for each of its own additions.
  const hn::ScalableTag<float> wide;
  const std::size_t lanes = hn::Lanes(wide);
  std::size_t done = 0;
  for (; done + 4 * lanes <= count; done += 4 * lanes) {
    auto first = hn::Zero(wide);
    auto second = first;
    auto third = first;
    auto fourth = first;
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const auto weight = hn::Set(wide, weights[k]);
      const float* row = rows[k] + done;
      first = first + weight * hn::LoadU(wide, row);
      second = second + weight * hn::LoadU(wide, row + lanes);
      third = third + weight * hn::LoadU(wide, row + 2 * lanes);
      fourth = fourth + weight * hn::LoadU(wide, row + 3 * lanes);
    }
    hn::StoreU(first, wide, out + done);
    hn::StoreU(second, wide, out + done + lanes);
    hn::StoreU(third, wide, out + done + 2 * lanes);
    hn::StoreU(fourth, wide, out + done + 3 * lanes);
  }
  for_lanes_overlapping(done, count, [&](auto d, std::size_t i) HWY_ATTR {
    auto sum = hn::Zero(d);
    for (std::size_t k = 0; k < rows.size(); ++k)
      sum = sum + hn::Set(d, weights[k]) * hn::LoadU(d, rows[k] + i);
    hn::StoreU(sum, d, out + i);
  });
}

void raise_to_power(float* values, std::size_t count, float exponent) {
  for_lanes(0, count, [&](auto d, std::size_t i) HWY_ATTR {
    auto value = hn::Max(hn::LoadU(d, values + i), hn::Zero(d));
    if (exponent == 0.5F) {
      value = hn::Sqrt(value);
    } else if (exponent != 1) {
      value = power(d, value, exponent);
    }
    hn::StoreU(value, d, values + i);
  });
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {

HWY_EXPORT(weigh_rows);
void weigh_rows(std::span<const float* const> rows, const float* weights, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(weigh_rows)(rows, weights, count, out);
}

HWY_EXPORT(raise_to_power);
void raise_to_power(float* values, std::size_t count, float exponent) {
  HWY_DYNAMIC_DISPATCH(raise_to_power)(values, count, exponent);
}

}  // namespace hogback::kernels
#endif
