#include "kernels/segment.h"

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
  const float metres = std::sqrt(search.run_x * search.run_x + search.run_y * search.run_y);
  // A segment that is only a point may run any way.
  const float inverse = metres > 1e-6F ? 1 / metres : 0;
  const auto way_x = hn::Set(d, inverse > 0 ? search.run_x * inverse : 1);
  const auto way_y = hn::Set(d, search.run_y * inverse);
  // The margin is for rounding.
  const auto farthest = hn::Set(d, 1.001F * search.reach * search.reach);
  const auto for_chunk = [&](std::size_t place, const auto& body) HWY_ATTR {
    for (std::size_t k = place; k < place + kChunkSamples; k += hn::Lanes(d)) body(k);
  };
  // Each stage is a short loop, so that the processor can overlap several chunks.
  std::size_t searched = 0;
  for (int left = search.west; left < search.west + search.chunks * kChunkSamples; left += kChunkSamples) {
    for (int y = search.north; y < search.south; ++y, ++searched) {
      const int start = y * search.width + left;
      const auto south =
          hn::Set(d, (search.first_y + static_cast<float>(y)) * search.cell_y - search.start_y);
      for_chunk(0, [&](std::size_t lane) HWY_ATTR {
        const auto column =
            hn::Iota(d, 0) + hn::Set(d, search.first_x + static_cast<float>(left + static_cast<int>(lane)));
        const auto dx = column * hn::Set(d, search.cell_x) - hn::Set(d, search.start_x) +
                        hn::LoadU(d, search.warp_x + start + lane);
        const auto dy = south + hn::LoadU(d, search.warp_y + start + lane);
        hn::StoreU(dx * way_x + dy * way_y, d, out.beyond + searched * kChunkSamples + lane);
        hn::StoreU(dy * way_x - dx * way_y, d, out.right + searched * kChunkSamples + lane);
      });
      out.chunks[searched] = {static_cast<std::uint16_t>(start),
                              static_cast<std::uint16_t>(searched * kChunkSamples)};
    }
  }
  std::size_t count = 0;
  for (std::size_t n = 0; n < searched; ++n) {
    bool near = false;
    for_chunk(n * kChunkSamples, [&](std::size_t k) HWY_ATTR {
      const auto ahead = hn::LoadU(d, out.beyond + k);
      const auto right = hn::LoadU(d, out.right + k);
      const auto past = ahead - hn::Min(hn::Max(ahead, hn::Zero(d)), hn::Set(d, metres));
      const auto square = past * past + right * right;
      hn::StoreU(ahead * hn::Set(d, inverse), d, out.beyond + k);
      hn::StoreU(hn::Sqrt(square), d, out.distance + k);
      near |= !hn::AllFalse(d, square < farthest);
    });
    out.chunks[count] = out.chunks[n];
    count += near ? 1 : 0;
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
