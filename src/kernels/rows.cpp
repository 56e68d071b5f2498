#include "kernels/rows.h"

#include <bit>
#include <numbers>
#include <utility>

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
  // Eight independent sums are kept, because a single one would wait for each of its own additions.
  const hn::CappedTag<float, 16> wide;
  const std::size_t lanes = hn::Lanes(wide);
  std::size_t done = 0;
  for (; done + 8 * lanes <= count; done += 8 * lanes) {
    auto s0 = hn::Zero(wide), s1 = s0, s2 = s0, s3 = s0;  // NOLINT(readability-isolate-declaration)
    auto s4 = s0, s5 = s0, s6 = s0, s7 = s0;              // NOLINT(readability-isolate-declaration)
    const auto each = [&](const auto& visit) HWY_ATTR {
      std::size_t at = done;
      [&](auto&... sums) HWY_ATTR { ((visit(sums, at), at += lanes), ...); }(s0, s1, s2, s3, s4, s5, s6, s7);
    };
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const auto weight = hn::Set(wide, weights[k]);
      each([&](auto& sum, std::size_t at) HWY_ATTR { sum = sum + weight * hn::LoadU(wide, rows[k] + at); });
    }
    each([&](const auto& sum, std::size_t at) HWY_ATTR { hn::StoreU(sum, wide, out + at); });
  }
  for_lanes_overlapping(done, count, [&](auto d, std::size_t i) HWY_ATTR {
    auto sum = hn::Zero(d);
    for (std::size_t k = 0; k < rows.size(); ++k)
      sum = sum + hn::Set(d, weights[k]) * hn::LoadU(d, rows[k] + i);
    hn::StoreU(sum, d, out + i);
  });
}

/// With `kCount` of 0, the number of taps is not known when this is compiled.
template <int kCount>
HWY_INLINE void weigh_taps(std::span<const float> row, const RowTaps taps, float* out) {
  const int count = kCount > 0 ? kCount : taps.count;
  // The old samples of one vector of new ones fit in a vector too, so a load and a shuffle gather them.
  const auto weigh = [&](auto d, std::size_t i) HWY_ATTR {
    const hn::RebindToSigned<decltype(d)> di;
    const auto places = hn::IndicesFromVec(d, hn::LoadU(di, taps.first + i) - hn::Set(di, taps.first[i]));
    const auto tap = [&](int k) HWY_ATTR {
      return hn::TableLookupLanes(hn::LoadU(d, row.data() + taps.first[i] + k), places);
    };
    const auto base = taps.base ? tap(*taps.base) : hn::Zero(d);
    auto sum = hn::Zero(d);
    for (int k = 0; k < count; ++k)
      sum = sum + hn::LoadU(d, taps.weights + k * taps.length + i) * (tap(k) - base);
    hn::StoreU(base + sum, d, out + i);
  };
  const hn::CappedTag<float, 16> wide;
  const std::size_t lanes = hn::Lanes(wide);
  for (std::size_t i = 0; i < taps.length;) {
    const std::size_t end = HWY_MIN(i + lanes, taps.length);
    const auto first = static_cast<std::size_t>(taps.first[i]);
    if (end == i + lanes && taps.first[end - 1] - first < lanes && first + count - 1 + lanes <= row.size()) {
      weigh(wide, std::exchange(i, end));
      continue;
    }
    for (; i < end; ++i) {
      const float* near = row.data() + taps.first[i];
      const float base = taps.base ? near[*taps.base] : 0;
      float sum = 0;
      for (int k = 0; k < count; ++k) sum += taps.weights[k * taps.length + i] * (near[k] - base);
      out[i] = base + sum;
    }
  }
}

void resample_row(std::span<const float> row, const RowTaps& taps, float* out) {
  if (taps.count == 2) return weigh_taps<2>(row, taps, out);
  if (taps.count == 4) return weigh_taps<4>(row, taps, out);
  weigh_taps<0>(row, taps, out);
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

HWY_EXPORT(resample_row);
void resample_row(std::span<const float> row, const RowTaps& taps, float* out) {
  HWY_DYNAMIC_DISPATCH(resample_row)(row, taps, out);
}

HWY_EXPORT(raise_to_power);
void raise_to_power(float* values, std::size_t count, float exponent) {
  HWY_DYNAMIC_DISPATCH(raise_to_power)(values, count, exponent);
}

}  // namespace hogback::kernels
#endif
