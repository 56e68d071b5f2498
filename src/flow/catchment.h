#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.h"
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

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t outlets() const { return outlets_; }
  /// The raster index of entry k.
  [[nodiscard]] std::uint32_t cell(std::size_t k) const { return cells_[k]; }
  /// The entry that entry k drains into.
  [[nodiscard]] std::uint32_t receiver(std::size_t k) const { return receivers_[k]; }

  /// One unset float for each entry, which lasts until the next trace. There are two such arrays.
  float* scratch(std::size_t which);

  /// Sets `area[k]` to the sum of `own(cell)` over entry k and all that drains through it.
  template <class Own>
  void accumulate(float* area, const Own& own) const {
    for (std::size_t k = 0; k < size_; ++k) area[k] = own(cells_[k]);
    for (std::size_t k = size_; k-- > outlets_;) area[receivers_[k]] += area[k];
  }

 private:
  std::size_t size_ = 0;
  std::size_t outlets_ = 0;
  Buffer<std::uint32_t> cells_;
  Buffer<std::uint32_t> receivers_;
  std::array<Buffer<float>, 2> scratch_;
};

}  // namespace hogback
