#include "core/buffer.h"

#include <new>

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
#include <sys/mman.h>
#define HOGBACK_MAP_PAGES
#endif

namespace hogback {
namespace {

constexpr std::align_val_t kCacheLine{64};
[[maybe_unused]] constexpr std::size_t kHugePage = std::size_t{2} << 20U;

}  // namespace

// Large arrays come straight from the system. They then go back to it when freed, which keeps the peak
// low, and they can use huge pages, which makes first touches and scattered reads much cheaper.
void* allocate_cells(std::size_t bytes) {
#ifdef HOGBACK_MAP_PAGES
  if (bytes >= kHugePage) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }
#endif
  return ::operator new(bytes, kCacheLine);
}

void release_cells(void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef HOGBACK_MAP_PAGES
  if (bytes >= kHugePage) {
    munmap(memory, bytes);
    return;
  }
#endif
  ::operator delete(memory, kCacheLine);
}

}  // namespace hogback
