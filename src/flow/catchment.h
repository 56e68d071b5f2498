#pragma once

#include <cstdint>
#include <span>

#include "core/raster.h"
#include "kernels/routing.h"

namespace hogback {

/// The flow graph, read upstream. Bit k of a cell's mask is set if its neighbour in direction k drains into
/// it, and `table` turns a mask into the offsets of those neighbours.
struct Donors {
  const kernels::DonorTable& table;
  const Raster<std::uint8_t>& masks;
};

/// Writes the label `first` + n to roots[n] and to every cell that drains to it. Other labels are unchanged.
void label_upstream(std::span<const std::uint32_t> roots, Donors donors, std::uint32_t first,
                    std::uint32_t* labels);

/// All the cells that drain to some outlets, listed so that each comes after its receiver.
///
/// An "entry" is a position in this list, and river solvers keep their arrays in the same order. The first
/// `outlets()` entries are the outlets, which have no receiver. The rest are cut into pieces that fit the
/// cache, and the pieces are grouped into generations, each of which drains into the one before. The loops
/// here run a generation's pieces in parallel, so even one river is shared among threads. A loop's body may
/// touch only its own entry and cell, and those of its receiver.
class Catchment {
 public:
  /// Lists the cells upstream of `outlets`. `expected` is a guess at how many, and saves copying.
  void trace(std::span<const std::uint32_t> outlets, Donors donors, std::size_t expected);

  [[nodiscard]] std::size_t size() const { return pieces_.back(); }
  [[nodiscard]] std::size_t outlets() const { return pieces_.front(); }
  /// The raster index of entry k.
  [[nodiscard]] std::uint32_t cell(std::size_t k) const { return cells_[k]; }
  /// The entry that entry k drains into.
  [[nodiscard]] std::uint32_t receiver(std::size_t k) const { return receivers_[k]; }

  /// Returns scratch array 0 or 1, which has an uninitialised float for each entry. It is valid until the
  /// next call of `trace`.
  float* scratch(std::size_t which);

  /// Calls `body(k)` for every entry, in any order.
  template <class Body>
  void for_entries(const Body& body) const {
    for_cells(size(), body);
  }

  /// Calls `body(k)` for every entry that has a receiver, after that receiver.
  template <class Body>
  void upstream(const Body& body) const {
    sweep(Way::up, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) body(k);
    });
  }

  /// Calls `body(k)` for every entry that has a receiver, before that receiver.
  template <class Body>
  void downstream(const Body& body) const {
    sweep(Way::down, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = end; k > begin;) body(--k);
    });
  }

  static constexpr std::size_t kRun = 512;
  using Run = std::array<float, kRun>;

  /// As `upstream`, but calls `body(begin, end)` for at most kRun entries at a time. Reads of rasters are far
  /// quicker in a loop of their own, and the arithmetic between them can then be vectorised.
  template <class Body>
  void upstream_runs(const Body& body) const {
    sweep(Way::up, [&](std::size_t begin, std::size_t end) {
      for (; begin < end; begin += kRun) body(begin, std::min(begin + kRun, end));
    });
  }

  /// Sets `area[k]` to the sum of `own(cell)` over entry k and all that drains through it.
  template <class Own>
  void accumulate(float* area, const Own& own) const {
    for_entries([area, own, cells = cells_.data()](std::size_t k) { area[k] = own(cells[k]); });
    add_downstream(area);
  }

  /// Raises a value of each entry to a power, as kernels::raise_to_power does.
  void raise_to_power(float* values, float exponent) const;

 private:
  enum class Way { up, down };
  void sweep(Way way, const std::function<void(std::size_t begin, std::size_t end)>& piece) const;
  void add_downstream(float* area) const;

  Buffer<std::uint32_t> cells_;
  Buffer<std::uint32_t> receivers_;
  std::vector<std::size_t> pieces_;       // each piece's first entry, then the number of entries
  std::vector<std::size_t> generations_;  // each generation's first piece, then the number of pieces
  std::array<Buffer<float>, 2> scratch_;
};

}  // namespace hogback
