#include "flow/catchment.h"

#include <algorithm>

namespace hogback {
namespace {

/// Room beyond what is used costs address space only, as it is never touched.
template <class T>
void make_room(Buffer<T>& buffer, std::size_t needed, std::size_t keep) {
  if (buffer.size() >= needed) return;
  Buffer<T> larger(std::max<std::size_t>(needed + needed / 2, 4096));
  std::copy_n(buffer.begin(), keep, larger.begin());
  buffer.swap(larger);
}

}  // namespace

void Catchment::trace(std::span<const std::uint32_t> outlets, const kernels::DonorTable& table,
                      const std::uint8_t* donors) {
  outlets_ = size_ = outlets.size();
  make_room(cells_, size_, 0);
  std::copy(outlets.begin(), outlets.end(), cells_.begin());
  make_room(receivers_, size_, 0);
  for (std::size_t head = 0; head < size_;) {
    make_room(cells_, size_ + 8, size_);
    make_room(receivers_, size_ + 8, size_);
    kernels::Walk walk{cells_.data(), receivers_.data(), std::min(cells_.size(), receivers_.size()), head,
                       size_};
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
