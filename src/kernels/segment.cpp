#include "kernels/segment.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/segment.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {

std::size_t find_near_chunks(const SegmentSearch& given, const NearChunks& room) {
  const hn::CappedTag<float, kChunkSamples> d;
  const SegmentSearch search = given;  // local copies, which the stores cannot alias
  const NearChunks out = room;
  const auto run_x = hn::Set(d, search.run_x);
  const auto run_y = hn::Set(d, search.run_y);
  const auto inverse =
      hn::Set(d, 1 / std::max(std::sqrt(search.run_x * search.run_x + search.run_y * search.run_y), 1e-6F));
  // The margin is for rounding.
  const auto farthest = hn::Set(d, 1.001F * search.reach * search.reach);
  constexpr std::uint16_t kFar = UINT16_MAX;
  // Every chunk is stored. If a store's address depended on which are near, later loads would wait for it.
  std::size_t searched = 0;
  for (int left = search.west; left < search.west + search.chunks * kChunkSamples; left += kChunkSamples) {
    for (int y = search.north; y < search.south; ++y, ++searched) {
      const int start = y * search.width + left;
      const float south = (search.first_y + static_cast<float>(y)) * search.cell_y - search.start_y;
      bool near = false;
      for (int lane = 0; lane < kChunkSamples; lane += static_cast<int>(hn::Lanes(d))) {
        const auto column =
            hn::Set(d, search.first_x) + (hn::Iota(d, 0) + hn::Set(d, static_cast<float>(left + lane)));
        const auto dx = column * hn::Set(d, search.cell_x) - hn::Set(d, search.start_x) +
                        hn::LoadU(d, search.warp_x + start + lane);
        const auto dy = hn::Set(d, south) + hn::LoadU(d, search.warp_y + start + lane);
        const auto beyond = (dx * run_x + dy * run_y) * inverse * inverse;
        const auto off_x = dx - clamp_unit(d, beyond) * run_x;
        const auto off_y = dy - clamp_unit(d, beyond) * run_y;
        const auto square = off_x * off_x + off_y * off_y;
        const std::size_t k = searched * kChunkSamples + lane;
        hn::StoreU(beyond, d, out.beyond + k);
        hn::StoreU(square, d, out.distance + k);
        hn::StoreU((dy * run_x - dx * run_y) * inverse, d, out.right + k);
        near |= !hn::AllFalse(d, square < farthest);
      }
      out.chunks[searched].sample = static_cast<std::uint16_t>(start | (static_cast<int>(near) - 1));
    }
  }
  std::size_t count = 0;
  for (std::size_t n = 0; n < searched; ++n) {
    const std::uint16_t sample = out.chunks[n].sample;
    out.chunks[count] = {sample, static_cast<std::uint16_t>(n * kChunkSamples)};
    count += sample != kFar ? 1 : 0;
    for (std::size_t k = n * kChunkSamples; k < (n + 1) * kChunkSamples; k += hn::Lanes(d))
      hn::StoreU(hn::Sqrt(hn::LoadU(d, out.distance + k)), d, out.distance + k);
  }
  return count;
}

}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {

HWY_EXPORT(find_near_chunks);
std::size_t find_near_chunks(const SegmentSearch& search, const NearChunks& out) {
  return HWY_DYNAMIC_DISPATCH(find_near_chunks)(search, out);
}

}  // namespace hogback::kernels
#endif
