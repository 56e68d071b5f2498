#include "flow/catchment.h"

#include <algorithm>
#include <bit>

namespace hogback {
namespace {

/// Room beyond what is used costs address space only, as it is never touched.
template <class T>
void make_room(Buffer<T>& buffer, std::size_t needed, std::size_t keep) {
  if (buffer.size() >= needed) return;
  Buffer<T> larger(std::max<std::size_t>(std::bit_ceil(needed), 4096));
  std::copy_n(buffer.begin(), keep, larger.begin());
  buffer.swap(larger);
}

}  // namespace

void Catchment::trace(std::span<const std::uint32_t> outlets, const kernels::DonorTable& table,
                      const std::uint8_t* donors) {
  start(outlets);
  walk(table, donors, nullptr);
}

void Catchment::label(std::span<const std::uint32_t> outlets, const kernels::DonorTable& table,
                      const std::uint8_t* donors, std::uint32_t first, std::uint32_t* labels) {
  start(outlets);
  std::iota(receivers_.data(), receivers_.data() + size_, first);
  walk(table, donors, labels);
}

void Catchment::start(std::span<const std::uint32_t> outlets) {
  outlets_ = size_ = outlets.size();
  make_room(cells_, size_, 0);
  make_room(receivers_, size_, 0);
  std::copy(outlets.begin(), outlets.end(), cells_.begin());
}

void Catchment::walk(const kernels::DonorTable& table, const std::uint8_t* donors, std::uint32_t* labels) {
  for (std::size_t head = 0; head < size_; check_stop()) {
    make_room(cells_, size_ + 8, size_);
    make_room(receivers_, size_ + 8, size_);
    const std::size_t room = std::min({cells_.size(), receivers_.size(), size_ + kHeardEvery});
    kernels::Walk walk{cells_.data(), receivers_.data(), room, head, size_, labels};
    kernels::walk_upstream(table, donors, walk);
    head = walk.head;
    size_ = walk.tail;
  }
}

float* Catchment::scratch(std::size_t which) {
  make_room(scratch_.at(which), size_, 0);
  return scratch_.at(which).data();
}

}  // namespace hogback
