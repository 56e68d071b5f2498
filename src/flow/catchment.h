#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.h"
#include "core/parallel.h"
#include "kernels/routing.h"

namespace hogback {

/// All the cells that drain to some outlets, listed so that each comes after its receiver.
///
/// Work on rivers runs over arrays in this order: forward to go upstream, backward to go downstream.
/// The first `outlets()` entries are the outlets, and have no receiver.
class Catchment {
 public:
  /// Lists the cells upstream of `outlets`, breadth first.
  void trace(std::span<const std::uint32_t> outlets, const kernels::DonorTable& table,
             const std::uint8_t* donors);

  /// Gives those cells the label of their outlet instead, counting from `first`. No list is left.
  void label(std::span<const std::uint32_t> outlets, const kernels::DonorTable& table,
             const std::uint8_t* donors, std::uint32_t first, std::uint32_t* labels);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t outlets() const { return outlets_; }
  /// The raster index of entry k.
  [[nodiscard]] std::uint32_t cell(std::size_t k) const { return cells_[k]; }
  /// The entry that entry k drains into.
  [[nodiscard]] std::uint32_t receiver(std::size_t k) const { return receivers_[k]; }

  /// One unset float for each entry, which lasts until the next trace. There are two such arrays.
  float* scratch(std::size_t which);

  /// Calls `body(begin, end)` for the entries from `first` on, in order, at most kRun at a time. Arithmetic
  /// on a run can be vectorised once its cells are gathered, and they are still in the cache when it is
  /// written.
  template <class Body>
  void for_runs(std::size_t first, const Body& body) const {
    for (std::size_t begin = first; begin < size_; begin += kRun) {
      if (begin % kHeardEvery < kRun) check_stop();
      body(begin, std::min(begin + kRun, size_));
    }
  }

  /// Calls `body(k)` for every entry that has a receiver, from the sources down.
  template <class Body>
  void downstream(const Body& body) const {
    for (std::size_t k = size_; k > outlets_; check_stop()) {
      for (const std::size_t end = k - std::min(k - outlets_, kHeardEvery); k > end;) body(--k);
    }
  }

  /// The same from the outlets up.
  template <class Body>
  void upstream(const Body& body) const {
    for_runs(outlets_, [&](std::size_t begin, std::size_t end) {
      for (std::size_t k = begin; k < end; ++k) body(k);
    });
  }

  /// Sets `area[k]` to the sum of `own(cell)` over entry k and all that drains through it.
  template <class Own>
  void accumulate(float* area, const Own& own) const {
    for (std::size_t k = 0; k < size_; ++k) area[k] = own(cells_[k]);
    downstream([&](std::size_t k) { area[receivers_[k]] += area[k]; });
  }

  static constexpr std::size_t kRun = 512;
  using Run = std::array<float, kRun>;

 private:
  static constexpr std::size_t kHeardEvery = std::size_t{1} << 20U;  // entries, for a stop

  void start(std::span<const std::uint32_t> outlets);
  void walk(const kernels::DonorTable& table, const std::uint8_t* donors, std::uint32_t* labels);

  std::size_t size_ = 0;
  std::size_t outlets_ = 0;
  Buffer<std::uint32_t> cells_;
  Buffer<std::uint32_t> receivers_;
  std::array<Buffer<float>, 2> scratch_;
};

}  // namespace hogback
