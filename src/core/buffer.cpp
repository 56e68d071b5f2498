#include "core/buffer.h"

#include <algorithm>
#include <mutex>
#include <new>

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <sys/mman.h>
#define HOGBACK_MAP_PAGES
#endif

namespace hogback {
namespace {

constexpr std::align_val_t kCacheLine{64};

#ifdef HOGBACK_MAP_PAGES

constexpr std::size_t kSmallestMapped = std::size_t{1} << 20U;

/// Large arrays come straight from the system and go back to it, which keeps the peak low. They can use
/// huge pages, which makes scattered reads much cheaper. The last few to be freed are kept for reuse, as
/// fresh pages cost more than most passes over them.
class Pages {
 public:
  Pages() { spare_.reserve(kSpareBytes / kSmallestMapped + 1); }

  void* take(std::size_t bytes) {
    {
      const std::scoped_lock lock(mutex_);
      const auto found = std::find_if(spare_.rbegin(), spare_.rend(),
                                      [&](const Block& block) { return block.bytes == bytes; });
      if (found != spare_.rend()) {
        void* memory = found->memory;
        spare_.erase(std::next(found).base());
        held_ -= bytes;
        return memory;
      }
    }
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }

  void give(void* memory, std::size_t bytes) noexcept {
    if (bytes > kSpareBytes / 2) {
      munmap(memory, bytes);
      return;
    }
    const std::scoped_lock lock(mutex_);
    spare_.push_back({memory, bytes});
    for (held_ += bytes; held_ > kSpareBytes; spare_.erase(spare_.begin())) {
      munmap(spare_.front().memory, spare_.front().bytes);
      held_ -= spare_.front().bytes;
    }
  }

 private:
  static constexpr std::size_t kSpareBytes = std::size_t{48} << 20U;

  struct Block {
    void* memory;
    std::size_t bytes;
  };

  std::mutex mutex_;
  std::vector<Block> spare_;  // oldest first
  std::size_t held_ = 0;
};

/// Never destroyed, so that a static raster may outlive it safely.
Pages& pages() {
  static auto* const instance = new Pages;
  return *instance;
}

#endif

}  // namespace

void* allocate_cells(std::size_t bytes) {
#ifdef HOGBACK_MAP_PAGES
  if (bytes >= kSmallestMapped) return pages().take(bytes);
#endif
  return ::operator new(bytes, kCacheLine);
}

void release_cells(void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef HOGBACK_MAP_PAGES
  if (bytes >= kSmallestMapped) return pages().give(memory, bytes);
#endif
  ::operator delete(memory, kCacheLine);
}

}  // namespace hogback
