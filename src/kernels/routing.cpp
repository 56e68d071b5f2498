#include "kernels/routing.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/routing.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

template <bool kWander>
HWY_INLINE void descend(const Descent descent, const float* height, std::size_t begin, std::size_t end,
                        std::uint8_t* receivers) {
  for_lanes_overlapping(begin, end, [&](auto d, std::size_t i) HWY_ATTR {
    const hn::RebindToSigned<decltype(d)> di;
    const hn::RebindToUnsigned<decltype(d)> du;
    const auto here = hn::LoadU(d, height + i);
    auto steepest = hn::Zero(d);
    auto receiver = hn::Set(di, kNoReceiver);
    auto random_bits = hn::Zero(du);  // four random bits for each direction
    if constexpr (kWander) {
      random_bits = scramble(du, hn::Xor(count_from(du, i), hn::Set(du, descent.seed)));
    }
#pragma GCC unroll 8
    for (int k = 0; k < 8; ++k) {
      auto slope =
          (here - hn::LoadU(d, height + i + descent.offsets[k])) * hn::Set(d, descent.inverse_distance[k]);
      if constexpr (kWander) {
        const auto roll = small_to_float(d, hn::And(random_bits, hn::Set(du, 15)));
        slope = slope * (hn::Set(d, 1 - descent.wander) + roll * hn::Set(d, descent.wander / 7.5F));
        random_bits = hn::ShiftRight<4>(random_bits);
      }
      receiver = hn::IfThenElse(hn::RebindMask(di, slope > steepest), hn::Set(di, k), receiver);
      steepest = hn::Max(steepest, slope);
    }
    const hn::Rebind<std::uint8_t, decltype(d)> d8;
    hn::StoreU(hn::DemoteTo(d8, receiver), d8, receivers + i);
  });
}

void find_receivers(const Descent& descent, const float* height, std::size_t begin, std::size_t end,
                    std::uint8_t* receivers) {
  if (descent.wander > 0) {
    descend<true>(descent, height, begin, end, receivers);
  } else {
    descend<false>(descent, height, begin, end, receivers);
  }
}

void find_donors(const Offsets& offsets, const std::uint8_t* receivers, std::size_t begin, std::size_t end,
                 std::uint8_t* donors) {
  const Offsets steps = offsets;  // a local copy, which the byte stores cannot alias
  for_lanes_overlapping<std::uint8_t>(begin, end, [&](auto d, std::size_t i) HWY_ATTR {
    auto mask = hn::Zero(d);
#pragma GCC unroll 8
    for (unsigned k = 0; k < 8; ++k) {
      const auto drains_here =
          hn::LoadU(d, receivers + i + steps[k]) == hn::Set(d, static_cast<std::uint8_t>(k ^ 4U));
      mask = hn::Or(mask, hn::IfThenElseZero(drains_here, hn::Set(d, static_cast<std::uint8_t>(1U << k))));
    }
    hn::StoreU(mask, d, donors + i);
  });
}

template <bool kLabelling>
HWY_INLINE void extend_walk(const DonorTable& table, const std::uint8_t* donors, Walk& walk) {
  const hn::CappedTag<std::uint32_t, 8> d;
  auto [cells, parents, limit, head, tail, labelling] = walk;
  while (head < tail && tail < limit) {
    // The whole batch's donor masks are read first. If reads were interleaved with the stores, each would
    // have to wait until the addresses of the stores were known.
    const std::size_t first = head;
    const std::size_t count = HWY_MIN(tail - head, kWalkBatch);
    std::array<std::uint8_t, kWalkBatch> masks;
    for (std::size_t n = 0; n < count; ++n) masks[n] = donors[cells[first + n]];
    // All eight slots are stored whatever the number of donors, so there is no branch to mispredict.
    for (std::size_t n = 0; n < count; ++n, ++head) {
      const std::uint8_t mask = masks[n];
      const auto cell = hn::Set(d, cells[head]);
      const auto inherited = hn::Set(d, kLabelling ? parents[head] : static_cast<std::uint32_t>(head));
      for (std::size_t k = 0; k < 8; k += hn::Lanes(d)) {
        hn::StoreU(cell + hn::LoadU(d, table[mask].data() + k), d, cells + tail + k);
        hn::StoreU(inherited, d, parents + tail + k);
      }
      tail += hwy::PopCount(mask);
    }
  }
  walk.head = head;
  walk.tail = tail;
}

void walk_upstream(const DonorTable& table, const std::uint8_t* donors, Walk& walk) {
  if (walk.labelling) return extend_walk<true>(table, donors, walk);
  extend_walk<false>(table, donors, walk);
}

std::size_t find_divides(const std::uint32_t* labels, std::size_t begin, std::size_t end, std::size_t offset,
                         std::uint32_t* found) {
  // Highway's Compress is several times slower on AVX2, where g++ copies its table for each call.
  static constexpr auto kSetBits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> places{};
    for (unsigned bits = 0; bits < places.size(); ++bits) {
      for (unsigned k = 0, n = 0; k < 8; ++k) {
        if ((bits >> k & 1U) != 0) places[bits][n++] = k;
      }
    }
    return places;
  }();
  const hn::CappedTag<std::uint32_t, 8> d;
  const hn::Rebind<std::uint8_t, decltype(d)> d8;
  std::size_t count = 0;
  std::size_t i = begin;
  for (; i + hn::Lanes(d) <= end; i += hn::Lanes(d)) {
    const unsigned bits = bits_of(d, hn::Not(hn::LoadU(d, labels + i) == hn::LoadU(d, labels + i + offset)));
    hn::StoreU(
        hn::Set(d, static_cast<std::uint32_t>(i)) + hn::PromoteTo(d, hn::LoadU(d8, kSetBits[bits].data())), d,
        found + count);
    count += hwy::PopCount(bits);
  }
  for (; i < end; ++i) {
    if (labels[i] != labels[i + offset]) found[count++] = i;
  }
  return count;
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {

HWY_EXPORT(find_receivers);
void find_receivers(const Descent& descent, const float* height, std::size_t begin, std::size_t end,
                    std::uint8_t* receivers) {
  HWY_DYNAMIC_DISPATCH(find_receivers)(descent, height, begin, end, receivers);
}

HWY_EXPORT(find_donors);
void find_donors(const Offsets& offsets, const std::uint8_t* receivers, std::size_t begin, std::size_t end,
                 std::uint8_t* donors) {
  HWY_DYNAMIC_DISPATCH(find_donors)(offsets, receivers, begin, end, donors);
}

HWY_EXPORT(walk_upstream);
void walk_upstream(const DonorTable& table, const std::uint8_t* donors, Walk& walk) {
  HWY_DYNAMIC_DISPATCH(walk_upstream)(table, donors, walk);
}

HWY_EXPORT(find_divides);
std::size_t find_divides(const std::uint32_t* labels, std::size_t begin, std::size_t end, std::size_t offset,
                         std::uint32_t* found) {
  return HWY_DYNAMIC_DISPATCH(find_divides)(labels, begin, end, offset, found);
}

}  // namespace hogback::kernels
#endif
