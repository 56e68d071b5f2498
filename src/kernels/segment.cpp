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
  std::size_t count = 0;
  for (int left = search.west; left < search.west + search.chunks * kChunkSamples; left += kChunkSamples) {
    for (int y = search.north; y < search.south; ++y) {
      const int start = y * search.width + left;
      const float south = (search.first_y + static_cast<float>(y)) * search.cell_y - search.start_y;
      bool near = false;
      // Every chunk is stored, and the next overwrites one that is not near. So there is no branch.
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
        const std::size_t k = count * kChunkSamples + lane;
        hn::StoreU(beyond, d, out.beyond + k);
        hn::StoreU(square, d, out.distance + k);
        hn::StoreU((dy * run_x - dx * run_y) * inverse, d, out.right + k);
        near |= !hn::AllFalse(d, square < farthest);
      }
      out.starts[count] = start;
      count += near ? 1 : 0;
    }
  }
  for (std::size_t k = 0; k < count * kChunkSamples; k += hn::Lanes(d))
    hn::StoreU(hn::Sqrt(hn::LoadU(d, out.distance + k)), d, out.distance + k);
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
