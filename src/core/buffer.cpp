#include "core/buffer.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <new>

#include "platform/memory.h"
#include "platform/pages.h"

// The sanitizers watch only memory that comes from `new`.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define HOGBACK_MAP_PAGES
#endif

namespace hogback {
namespace {

constexpr std::align_val_t kCacheLine{64};

#ifdef HOGBACK_MAP_PAGES

constexpr std::size_t kSmallestMapped = std::size_t{1} << 20U;
/// Before an array of this size is mapped, what the small ones have left on the heap is given back.
constexpr std::size_t kLargeArray = 32 * kSmallestMapped;

/// A pool of memory for large arrays. They are mapped from the operating system and soon returned to it,
/// which keeps peak memory low. They can use huge pages, which makes scattered reads much cheaper.
class PagePool {
 public:
  void* allocate(std::size_t bytes) {
    bytes = rounded(bytes);
    {
      const std::scoped_lock lock(mutex_);
      used_bytes_ += bytes;
      most_used_ = std::max(most_used_, used_bytes_);
      auto* const found = std::find_if(spare_.data(), spare_.data() + spare_count_,
                                       [&](const Block& block) { return block.bytes == bytes; });
      if (found != spare_.data() + spare_count_) {
        void* memory = found->memory;
        std::copy(found + 1, spare_.data() + spare_count_--, found);
        spare_bytes_ -= bytes;
        return memory;
      }
      // No spare block has this size. Only so many stay that the pool does not raise the peak.
      trim(std::max(most_used_ - used_bytes_, always_kept_));
    }
    if (bytes >= kLargeArray) platform::trim_heap();
    void* memory = platform::map_pages(bytes);
    if (memory == nullptr) {
      const std::scoped_lock lock(mutex_);
      trim(0);
      memory = platform::map_pages(bytes);
      if (memory != nullptr) return memory;
      used_bytes_ -= bytes;
      throw std::bad_alloc();
    }
    return memory;
  }

  void release(void* memory, std::size_t bytes) noexcept {
    const std::scoped_lock lock(mutex_);
    if (spare_count_ == spare_.size()) trim(spare_bytes_ - 1);
    std::copy_backward(spare_.data(), spare_.data() + spare_count_, spare_.data() + spare_count_ + 1);
    ++spare_count_;
    spare_[0] = {memory, rounded(bytes)};
    spare_bytes_ += spare_[0].bytes;
    used_bytes_ -= spare_[0].bytes;
    trim_unless_kept();
  }

  void add_keepers(int more) noexcept {
    const std::scoped_lock lock(mutex_);
    keepers_ += more;
    trim_unless_kept();
  }

  void always_keep(std::size_t bytes) noexcept {
    const std::scoped_lock lock(mutex_);
    always_kept_ = bytes;
  }

 private:
  struct Block {
    void* memory;
    std::size_t bytes;
  };

  /// Rounds a size up coarsely (large ones to whole huge pages), so that arrays of nearly the same size can
  /// reuse each other's blocks.
  static std::size_t rounded(std::size_t bytes) {
    const std::size_t page = bytes > 4 * kSmallestMapped ? 2 * kSmallestMapped : kSmallestMapped / 4;
    return (bytes + page - 1) / page * page;
  }

  /// Unmaps the oldest spare blocks until at most `most` bytes remain. The caller holds the mutex.
  void trim(std::size_t most) noexcept {
    while (spare_bytes_ > most) {
      const Block& oldest = spare_[--spare_count_];
      platform::unmap_pages(oldest.memory, oldest.bytes);
      spare_bytes_ -= oldest.bytes;
    }
  }

  void trim_unless_kept() noexcept {
    if (keepers_ > 0) return;
    trim(always_kept_);
    most_used_ = used_bytes_;
  }

  std::mutex mutex_;
  std::array<Block, 64> spare_{};  // the newest first
  std::size_t spare_count_ = 0;
  std::size_t spare_bytes_ = 0;
  std::size_t used_bytes_ = 0;
  std::size_t most_used_ = 0;  // since there was last no keeper
  std::size_t always_kept_ = std::size_t{32} << 20U;
  int keepers_ = 0;  // the number of KeepPages objects that exist
};

/// The pool is never destroyed, so that a static raster can still free its memory at exit.
PagePool& page_pool() {
  static auto* const instance = new PagePool;
  return *instance;
}

#endif

void add_keepers([[maybe_unused]] int more) {
#ifdef HOGBACK_MAP_PAGES
  page_pool().add_keepers(more);
#endif
}

}  // namespace

KeepPages::KeepPages() { add_keepers(1); }
KeepPages::~KeepPages() { add_keepers(-1); }

void keep_spare_pages([[maybe_unused]] std::size_t bytes) {
#ifdef HOGBACK_MAP_PAGES
  page_pool().always_keep(bytes);
#endif
}

void* allocate_cells(std::size_t bytes) {
#ifdef HOGBACK_MAP_PAGES
  if (bytes >= kSmallestMapped) return page_pool().allocate(bytes);
#endif
  return ::operator new(bytes, kCacheLine);
}

void release_cells(void* memory, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef HOGBACK_MAP_PAGES
  if (bytes >= kSmallestMapped) return page_pool().release(memory, bytes);
#endif
  ::operator delete(memory, kCacheLine);
}

}  // namespace hogback
