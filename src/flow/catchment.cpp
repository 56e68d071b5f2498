#include "flow/catchment.h"

#include <algorithm>
#include "filter/regions.h"
#include "kernels/rows.h"

namespace hogback {
namespace {

constexpr std::size_t kPieceCells = 16384;
constexpr std::size_t kRootsPerPiece = 64;

/// If `buffer` is smaller than `needed`, grows it to `room` elements and keeps the first `keep`. Unused room
/// costs only address space, because it is never touched.
template <class T>
void make_room(Buffer<T>& buffer, std::size_t needed, std::size_t room, std::size_t keep) {
  if (buffer.size() >= needed) return;
  Buffer<T> larger(room);
  for_blocks(keep, 16 * kBlockCells, [&](std::size_t begin, std::size_t end) {
    std::copy(buffer.data() + begin, buffer.data() + end, larger.data() + begin);
  });
  buffer.swap(larger);
}

/// Walks upstream from `roots` until it runs out of cells or has listed about kPieceCells. If `labels` is not
/// null, it gives a label for each root, and the result's `parents` holds the label of the root that each
/// cell drains to. The result points into thread-local arrays, and is valid until this thread's next call.
kernels::Walk walk_piece(std::span<const std::uint32_t> roots, const std::uint32_t* labels, Donors donors) {
  // The extra 80 entries keep the two arrays from mapping to the same cache sets.
  constexpr std::size_t kRoom = kPieceCells + 8 * kernels::kWalkBatch + 80;
  thread_local Buffer<std::uint32_t> room(2 * kRoom);
  kernels::Walk walk{room.data(), room.data() + kRoom, kPieceCells, 0, roots.size(), labels != nullptr};
  std::copy(roots.begin(), roots.end(), walk.cells);
  if (labels != nullptr) std::copy_n(labels, roots.size(), walk.parents);
  kernels::walk_upstream(donors.table, donors.masks.data(), walk);
  return walk;
}

/// Consecutive entries whose donors are not yet listed.
struct Front {
  std::size_t first;
  std::size_t count;
};

void add_fronts(std::size_t begin, std::size_t end, std::vector<Front>& fronts) {
  for (; begin < end; begin += kRootsPerPiece)
    fronts.push_back({begin, std::min(kRootsPerPiece, end - begin)});
}

/// The entries that one walk found upstream of a front. `receivers` index a list that consists of the front's
/// entries followed by `cells`.
struct Piece {
  Region cells;
  Region receivers;
  std::size_t walked = 0;  // how many of `cells` have had their donors listed; the rest form new fronts
};

}  // namespace

void label_upstream(std::span<const std::uint32_t> roots, Donors donors, std::uint32_t first,
                    std::uint32_t* labels) {
  Region cells(roots.begin(), roots.end());
  Region cell_labels(roots.size());
  std::iota(cell_labels.begin(), cell_labels.end(), first);
  while (!cells.empty()) {
    std::vector<Region> next(divide_up(cells.size(), kRootsPerPiece));
    for_blocks(cells.size(), kRootsPerPiece, [&](std::size_t begin, std::size_t end) {
      const kernels::Walk walk =
          walk_piece({cells.data() + begin, end - begin}, cell_labels.data() + begin, donors);
      for (std::size_t k = 0; k < walk.tail; ++k) labels[walk.cells[k]] = walk.parents[k];
      next[begin / kRootsPerPiece].assign(walk.cells + walk.head, walk.cells + walk.tail);
    });
    cells = joined(next);
    cell_labels.resize(cells.size());
    for_cells(cells.size(), [&](std::size_t k) { cell_labels[k] = labels[cells[k]]; });
  }
}

void Catchment::trace(std::span<const std::uint32_t> outlets, Donors donors, std::size_t expected) {
  const auto grow = [&](std::size_t needed, std::size_t room, std::size_t keep) {
    for (auto* list : {&cells_, &receivers_})
      make_room(*list, needed, std::min(room, donors.masks.cells()), keep);
  };
  grow(std::max(outlets.size(), expected), outlets.size() + expected + expected / 4, 0);
  std::copy(outlets.begin(), outlets.end(), cells_.begin());
  pieces_.assign(1, outlets.size());
  generations_.assign(1, 0);
  std::vector<Front> fronts;
  add_fronts(0, outlets.size(), fronts);
  while (!fronts.empty()) {
    std::vector<Piece> grown(fronts.size());
    for_tasks(fronts.size(), [&](std::size_t n) {
      const std::size_t roots = fronts[n].count;
      const kernels::Walk walk = walk_piece({cells_.data() + fronts[n].first, roots}, nullptr, donors);
      grown[n] = {Region(walk.cells + roots, walk.cells + walk.tail),
                  Region(walk.parents + roots, walk.parents + walk.tail), walk.head - roots};
    });
    const std::size_t listed = size();
    std::vector<Front> next;
    for (const Piece& piece : grown) {
      add_fronts(size() + piece.walked, size() + piece.cells.size(), next);
      pieces_.push_back(size() + piece.cells.size());
    }
    grow(size(), 2 * size(), listed);
    for_tasks(fronts.size(), [&](std::size_t n) {
      const std::size_t begin = pieces_[generations_.back() + n];
      const auto roots = static_cast<std::uint32_t>(fronts[n].count);
      const auto to_root = static_cast<std::uint32_t>(fronts[n].first);
      const auto to_own = static_cast<std::uint32_t>(begin - roots);
      std::copy(grown[n].cells.begin(), grown[n].cells.end(), cells_.data() + begin);
      std::transform(grown[n].receivers.begin(), grown[n].receivers.end(), receivers_.data() + begin,
                     [=](std::uint32_t k) { return k + (k < roots ? to_root : to_own); });
    });
    generations_.push_back(pieces_.size() - 1);
    fronts = std::move(next);
  }
}

float* Catchment::scratch(std::size_t which) {
  make_room(scratch_.at(which), size(), std::min(size() + size() / 4, cells_.size()), 0);
  return scratch_.at(which).data();
}

void Catchment::raise_to_power(float* values, float exponent) const {
  for_blocks(size(), kBlockCells, [&](std::size_t begin, std::size_t end) {
    kernels::raise_to_power(values + begin, end - begin, exponent);
  });
}

void Catchment::sweep(Way way, const std::function<void(std::size_t, std::size_t)>& piece) const {
  const std::size_t count = generations_.size() - 1;
  for (std::size_t turn = 0; turn < count; ++turn) {
    const std::size_t generation = way == Way::up ? turn : count - 1 - turn;
    const std::size_t* starts = pieces_.data() + generations_[generation];
    for_tasks(generations_[generation + 1] - generations_[generation],
              [&](std::size_t n) { piece(starts[n], starts[n + 1]); });
  }
}

void Catchment::add_downstream(float* area) const {
  sweep(Way::down, [=, receivers = receivers_.data()](std::size_t begin, std::size_t end) {
    // Four receivers are read ahead of the writes. Otherwise each read would wait until the address of the
    // previous write was known.
    for (; end >= begin + 4; end -= 4) {
      const std::array to{receivers[end - 1], receivers[end - 2], receivers[end - 3], receivers[end - 4]};
      for (std::size_t n = 0; n < to.size(); ++n) area[to[n]] += area[end - 1 - n];
    }
    for (; end > begin; --end) area[receivers[end - 1]] += area[end - 1];
  });
}

}  // namespace hogback
