#include "landform/local/strokes.h"

#include <bit>

#include "core/hash.h"

namespace hogback::local {
namespace {

/// Each axis is displaced by at most this many times the warp's metres, so that the two together stay under
/// WarpedTile::kMost.
constexpr float kMostShift = 1.4F;

}  // namespace

void WarpedTile::displace() {
  Noise noise = noise_;
  noise.seed = hash(noise.seed, "warp");
  if (metres_ <= 0) noise.octaves = 0;
  shifts_ = tile_.noise_pair(noise);
  for (Plane& axis : shifts_) {
    wide_loop(0, kTileCells, [metres = metres_, out = axis.data()](std::size_t i) {
      out[i] = metres * std::min(std::max(out[i], -kMostShift), float{kMostShift});
    });
  }
  for (Plane* plane : {&beyond_, &distance_, &right_}) *plane = Plane(kTileCells);
}

std::size_t WarpedTile::find_chunks(const Stroke& stroke) {
  if (beyond_.empty()) displace();
  const Lattice& lattice = tile_.lattice();
  // Offsets count from a sample near the stroke, as a float holds a position on a large map too roughly.
  const double column = std::floor(lattice.column(stroke.from.x));
  const double row = std::floor(lattice.row(stroke.from.y));
  const Point start{static_cast<float>(stroke.from.x - lattice.east(column)),
                    static_cast<float>(stroke.from.y - lattice.south(row))};
  const Point first{static_cast<float>(tile_.x() - column), static_cast<float>(tile_.y() - row)};
  const Point cell{static_cast<float>(lattice.cell_x), static_cast<float>(lattice.cell_y)};
  const Point run = stroke.to - stroke.from;
  const float reach = 1.001F * (stroke.reach + kMostShift * metres_);
  // The first sample at or beyond so many metres from the start.
  const auto next_sample = [](float metres, float from, float step, float corner) {
    return static_cast<int>(std::min(std::max((from + metres) / step - corner + 1, 0.0F), float{kTileSide}));
  };
  const int west = next_sample(std::min(run.x, 0.0F) - reach, start.x, cell.x, first.x);
  const int east = next_sample(std::max(run.x, 0.0F) + reach, start.x, cell.x, first.x);
  const auto chunks = static_cast<int>(divide_up(east - west, kernels::kChunkSamples));
  return kernels::find_near_chunks(
      {first.x, first.y, cell.x, cell.y, start.x, start.y, shifts_[0].data(), shifts_[1].data(), kTileSide,
       run.x, run.y, stroke.reach, std::min(west, kTileSide - chunks * kernels::kChunkSamples), chunks,
       next_sample(std::min(run.y, 0.0F) - reach, start.y, cell.y, first.y),
       next_sample(std::max(run.y, 0.0F) + reach, start.y, cell.y, first.y)},
      {chunks_.data(), beyond_.data(), distance_.data(), right_.data()});
}

BoxIndex::Bins BoxIndex::bins_of(const Box& box) const {
  if (across_ == 0 || !box.meets(area_)) return {0, 0, -1, -1};
  const auto bin_of = [&](double metres, int bins) {
    return static_cast<std::int16_t>(std::min(std::max(metres / bin_, 0.0), bins - 1.0));
  };
  return {bin_of(box.west - area_.west, across_), bin_of(box.north - area_.north, down_),
          bin_of(box.east - area_.west, across_), bin_of(box.south - area_.north, down_)};
}

template <class Visit>
void BoxIndex::for_bins(Bins bins, const Visit& visit) const {
  for (int y = bins.north; y <= bins.south; ++y) {
    for (int x = bins.west; x <= bins.east; ++x) visit(static_cast<std::size_t>(y) * across_ + x);
  }
}

BoxIndex::BoxIndex(std::size_t count, const std::function<Box(std::size_t)>& box, const Box& area, double bin)
    : area_(area) {
  // A small window of a fine grid has a wide margin of coarse gullies, which needs no fine bins.
  constexpr double kMostBinsAcross = 512;
  bin_ = std::max(bin, std::max(area.east - area.west, area.south - area.north) / kMostBinsAcross);
  across_ = static_cast<int>((area.east - area.west) / bin_) + 1;
  down_ = static_cast<int>((area.south - area.north) / bin_) + 1;
  Buffer<Bins> bins(count);
  for_cells(count, [&](std::size_t n) { bins[n] = bins_of(box(n)); });
  starts_.assign(static_cast<std::size_t>(across_) * down_ + 1, 0);
  for (const Bins each : bins) for_bins(each, [&](std::size_t place) { ++starts_[place]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  numbers_.resize(starts_.back());
  for (std::size_t n = count; n-- > 0;) {
    check_cancelled_at(n);
    for_bins(bins[n], [&](std::size_t place) { numbers_[--starts_[place]] = static_cast<std::uint32_t>(n); });
  }
}

std::vector<std::uint32_t> BoxIndex::near(const Box& box) const {
  // Each bin's numbers rise. A bit for each number from the least to the greatest joins them without a sort.
  const Bins bins = bins_of(box);
  std::uint32_t least = UINT32_MAX;
  std::uint32_t most = 0;
  for_bins(bins, [&](std::size_t place) {
    if (starts_[place] == starts_[place + 1]) return;
    least = std::min(least, numbers_[starts_[place]]);
    most = std::max(most, numbers_[starts_[place + 1] - 1]);
  });
  if (least > most) return {};
  std::vector<std::uint64_t> words((most - least) / 64 + 1);
  for_bins(bins, [&](std::size_t place) {
    for (std::size_t k = starts_[place]; k < starts_[place + 1]; ++k)
      words[(numbers_[k] - least) / 64] |= std::uint64_t{1} << ((numbers_[k] - least) % 64);
  });
  std::vector<std::uint32_t> found;
  for (std::size_t n = 0; n < words.size(); ++n) {
    for (std::uint64_t word = words[n]; word != 0; word &= word - 1)
      found.push_back(least + static_cast<std::uint32_t>(64 * n) + std::countr_zero(word));
  }
  return found;
}

}  // namespace hogback::local
