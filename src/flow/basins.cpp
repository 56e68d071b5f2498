#include "flow/basins.h"

#include <array>
#include <bit>

#include "core/hash.h"
#include "kernels/routing.h"

namespace hogback {
namespace {

/// A saddle (a mountain pass) between two basins, as two neighbouring cells, one in each. Water crosses it at
/// the height of the higher cell.
struct Saddle {
  std::uint32_t rank;  ///< that height, as an integer that sorts the same way
  std::uint32_t first;
  std::uint32_t second;
};

/// Maps a float to an unsigned integer that sorts in the same order. Adding 0 turns -0 into +0.
std::uint32_t sort_key(float height) {
  const auto bits = std::bit_cast<std::uint32_t>(height + 0.0F);
  return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) | 0x80000000U);
}

/// Finds the lowest saddle of each pair of basins that meet in the given rows. A pair is listed more than
/// once if another pair evicts it from the small hash table; that costs less than a table large enough for
/// all.
std::vector<Saddle> lowest_saddles(const Field& height, const Raster<std::uint32_t>& labels,
                                   std::size_t first_row, std::size_t end_row) {
  constexpr unsigned kSlotBits = 12;
  struct Slot {
    std::uint64_t pair = 0;
    std::uint64_t lowest = 0;  // packs the rank, the cell's offset in these rows and the direction
  };
  const std::size_t width = height.width();
  const std::size_t origin = first_row * width;
  const std::array<std::size_t, 4> offsets{1, width - 1, width, width + 1};
  std::vector<Slot> slots(std::size_t{1} << kSlotBits);
  std::vector<Saddle> saddles;
  const auto keep = [&](const Slot& slot) {
    if (slot.pair == 0) return;
    const auto cell = static_cast<std::uint32_t>(origin + (static_cast<std::uint32_t>(slot.lowest) >> 2U));
    saddles.push_back({static_cast<std::uint32_t>(slot.lowest >> 32U), cell,
                       static_cast<std::uint32_t>(cell + offsets[slot.lowest & 3U])});
  };
  Buffer<std::uint32_t> found(width + 64);  // the kernel stores whole vectors, of up to 64 lanes
  for (std::size_t y = first_row; y < end_row; ++y) {
    for (std::size_t k = 0; k < offsets.size(); ++k) {
      // Pairs that wrap round a row's end join two edge cells, whose labels are equal.
      const std::size_t end = std::min((y + 1) * width, height.cells() - offsets[k]);
      const std::size_t count =
          kernels::find_divides(labels.data(), y * width, end, offsets[k], found.data());
      for (std::size_t n = 0; n < count; ++n) {
        const std::size_t cell = found[n];
        const std::uint64_t a = labels[cell];
        const std::uint64_t b = labels[cell + offsets[k]];
        const std::uint64_t pair = (a ^ b) << 32U | (a < b ? a : b);
        const std::uint64_t rank = sort_key(std::max(height[cell], height[cell + offsets[k]]));
        const std::uint64_t saddle = rank << 32U | (cell - origin) << 2U | k;
        Slot& slot = slots[(pair * 0x9E3779B97F4A7C15U) >> (64 - kSlotBits)];
        if (slot.pair != pair) [[unlikely]] {
          keep(slot);
          slot = {pair, saddle};
        }
        slot.lowest = std::min(slot.lowest, saddle);
      }
    }
  }
  for (const Slot& slot : slots) keep(slot);
  return saddles;
}

/// A stable radix sort by height.
void sort_saddles(Buffer<Saddle>& saddles, Ties ties) {
  Buffer<Saddle> sorted(saddles.size());
  const auto sort_by = [&](const auto& digit) {
    std::vector<std::size_t> starts(2048);
    for (const Saddle& saddle : saddles) ++starts[digit(saddle) & 2047U];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const Saddle& saddle : saddles) sorted[starts[digit(saddle) & 2047U]++] = saddle;
    saddles.swap(sorted);
    check_cancelled();
  };
  if (ties == Ties::shuffled) {
    sort_by([](const Saddle& saddle) { return hash(0, saddle.first); });
  } else {
    // This is the order by which lowest_saddles chooses, so it does not matter which pairs were listed twice.
    std::sort(saddles.begin(), saddles.end(), [](const Saddle& a, const Saddle& b) {
      return std::tie(a.first, a.second) < std::tie(b.first, b.second);
    });
  }
  for (const unsigned shift : {0U, 11U, 22U})
    sort_by([&](const Saddle& saddle) { return saddle.rank >> shift; });
}

Buffer<Saddle> sorted_saddles(const Field& height, const Raster<std::uint32_t>& labels, Ties ties) {
  constexpr std::size_t kBandRows = 32;
  const std::size_t rows = height.height() - 1;
  std::vector<std::vector<Saddle>> bands(divide_up(rows, kBandRows));
  for_blocks(rows, kBandRows, [&](std::size_t begin, std::size_t end) {
    bands[begin / kBandRows] = lowest_saddles(height, labels, begin, end);
  });
  std::size_t count = 0;
  for (const auto& band : bands) count += band.size();
  Buffer<Saddle> saddles(count);
  auto next = saddles.begin();
  for (auto& band : bands) {
    next = std::copy(band.begin(), band.end(), next);
    band = std::vector<Saddle>();
  }
  sort_saddles(saddles, ties);
  return saddles;
}

/// Kruskal's algorithm: keeps the saddles of the minimum spanning tree.
void keep_spanning_tree(Buffer<Saddle>& saddles, const Raster<std::uint32_t>& labels, std::size_t basins) {
  std::vector<std::uint32_t> leader(basins);
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::uint32_t basin) {
    while (leader[basin] != basin) basin = leader[basin] = leader[leader[basin]];
    return basin;
  };
  std::size_t kept = 0;
  for (const Saddle& saddle : saddles) {
    const std::uint32_t a = find(labels[saddle.first]);
    const std::uint32_t b = find(labels[saddle.second]);
    if (a == b) continue;
    leader[std::max(a, b)] = std::min(a, b);
    saddles[kept++] = saddle;
    if (kept % kBlockCells == 0) check_cancelled();
  }
  saddles.resize(kept);
}

}  // namespace

std::vector<Spill> find_spills(const Field& height, const Raster<std::uint32_t>& labels, std::size_t pits,
                               Ties ties) {
  Buffer<Saddle> tree = sorted_saddles(height, labels, ties);
  keep_spanning_tree(tree, labels, pits + 1);

  // Leaves are pruned from the tree until only basin 0 is left. `remaining` holds the XOR of the indices of
  // each basin's saddles. Once a basin has one saddle left, that is its index, and the basin spills over it.
  std::vector<std::uint32_t> degree(pits + 1);
  std::vector<std::uint32_t> remaining(pits + 1);
  for (std::uint32_t n = 0; n < tree.size(); ++n) {
    for (const std::uint32_t cell : {tree[n].first, tree[n].second}) {
      ++degree[labels[cell]];
      remaining[labels[cell]] ^= n;
    }
  }
  std::vector<Spill> spills(pits + 1);
  std::vector<std::uint32_t> pruned;
  for (std::uint32_t leaf = 1; leaf <= pits; ++leaf) {
    for (std::uint32_t basin = leaf; basin != 0 && degree[basin] == 1;) {
      const std::uint32_t n = remaining[basin];
      Spill& spill = spills[basin];
      spill = {tree[n].first, tree[n].second, std::max(height[tree[n].first], height[tree[n].second])};
      if (labels[spill.inside] != basin) std::swap(spill.inside, spill.beyond);
      pruned.push_back(basin);
      if (pruned.size() % kBlockCells == 0) check_cancelled();
      degree[basin] = 0;
      basin = labels[spill.beyond];
      --degree[basin];
      remaining[basin] ^= n;
    }
  }
  spills[0].level = -std::numeric_limits<float>::infinity();
  // Going upstream from basin 0, raise each lake to the level of the lake that it spills into.
  std::reverse(pruned.begin(), pruned.end());
  for (const std::uint32_t basin : pruned) {
    Spill& spill = spills[basin];
    spill.level = std::max(spill.level, spills[labels[spill.beyond]].level);
  }
  return spills;
}

}  // namespace hogback
