#include "landform/local/strokes.h"

#include "core/hash.h"

namespace hogback::local {

Warp::Warp(const Tile& tile, float metres, Noise noise) : most(kMost * metres) {
  for (Plane* axis : {&east, &south}) {
    noise.seed = hash(noise.seed, "warp");
    *axis = metres > 0 ? tile.noise(noise) : level_plane(0);
    // Each axis is held to 1.4, so that the two together stay under kMost.
    wide_loop(0, kTileCells, [metres, out = axis->data()](std::size_t i) {
      out[i] = metres * std::min(std::max(out[i], -1.4F), 1.4F);
    });
  }
}

template <class Visit>
void BoxIndex::for_bins(const Box& box, const Visit& visit) const {
  if (across_ == 0 || !box.meets(area_)) return;
  const auto bin_of = [&](double metres, int bins) {
    return static_cast<int>(std::clamp(metres / bin_, 0.0, bins - 1.0));
  };
  const int last_x = bin_of(box.east - area_.west, across_);
  const int last_y = bin_of(box.south - area_.north, down_);
  for (int y = bin_of(box.north - area_.north, down_); y <= last_y; ++y) {
    for (int x = bin_of(box.west - area_.west, across_); x <= last_x; ++x)
      visit(static_cast<std::size_t>(y) * across_ + x);
  }
}

BoxIndex::BoxIndex(const std::vector<Box>& boxes, const Box& area, double bin) : area_(area) {
  // A small window of a fine grid has a wide margin of coarse gullies, which needs no fine bins.
  constexpr double kMostBinsAcross = 512;
  bin_ = std::max(bin, std::max(area.east - area.west, area.south - area.north) / kMostBinsAcross);
  across_ = static_cast<int>((area.east - area.west) / bin_) + 1;
  down_ = static_cast<int>((area.south - area.north) / bin_) + 1;
  starts_.assign(static_cast<std::size_t>(across_) * down_ + 1, 0);
  for (const Box& box : boxes) for_bins(box, [&](std::size_t place) { ++starts_[place]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  numbers_.resize(starts_.back());
  for (std::size_t n = boxes.size(); n-- > 0;) {
    check_cancelled_at(n);
    for_bins(boxes[n],
             [&](std::size_t place) { numbers_[--starts_[place]] = static_cast<std::uint32_t>(n); });
  }
}

std::vector<std::uint32_t> BoxIndex::near(const Box& box) const {
  std::vector<std::uint32_t> found;
  for_bins(box, [&](std::size_t place) {
    found.insert(found.end(), numbers_.data() + starts_[place], numbers_.data() + starts_[place + 1]);
  });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace hogback::local
