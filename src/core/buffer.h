#pragma once

#include <cstddef>
#include <vector>

namespace hogback {

/// Allocates uninitialised memory that is aligned to a cache line. Free it with release_cells, passing the
/// same size.
void* allocate_cells(std::size_t bytes);
void release_cells(void* memory, std::size_t bytes) noexcept;

/// While one of these exists, large arrays that are freed are kept for reuse, because faulting in fresh pages
/// costs more than most loops over them. Kept arrays are released before they would raise the peak of memory.
class KeepPages {
 public:
  KeepPages();
  ~KeepPages();
  KeepPages(const KeepPages&) = delete;
  KeepPages& operator=(const KeepPages&) = delete;
  KeepPages(KeepPages&&) = delete;
  KeepPages& operator=(KeepPages&&) = delete;
};

/// Sets how much freed memory is kept for reuse at all times. New pages cost the time that it takes to clear
/// them.
void keep_spare_pages(std::size_t bytes);

/// An allocator that leaves new elements uninitialised, so that the threads which fill a large array are the
/// first to touch its pages.
template <class T>
struct CellAllocator {
  using value_type = T;
  CellAllocator() = default;
  template <class U>
  explicit CellAllocator(const CellAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_cells(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { release_cells(memory, count * sizeof(T)); }
  template <class U>
  void construct(U* /*place*/) noexcept {}
  bool operator==(const CellAllocator& /*other*/) const { return true; }
};

/// A vector of plain values that `resize` does not clear.
template <class T>
using Buffer = std::vector<T, CellAllocator<T>>;

}  // namespace hogback
