#include "core/buffer.h"

#include <algorithm>
#include <array>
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
/// huge pages, which makes scattered reads much cheaper.
class Pages {
 public:
  void* take(std::size_t bytes) {
    bytes = rounded(bytes);
    {
      const std::scoped_lock lock(mutex_);
      auto* const found = std::find_if(spare_.data(), spare_.data() + count_,
                                       [&](const Block& block) { return block.bytes == bytes; });
      if (found != spare_.data() + count_) {
        void* memory = found->memory;
        std::copy(found + 1, spare_.data() + count_--, found);
        held_ -= bytes;
        return memory;
      }
      trim(std::max(held_, kAlwaysKept + bytes) - bytes);
    }
    const auto map = [&] {
      return mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    };
    void* memory = map();
    if (memory == MAP_FAILED) {
      const std::scoped_lock lock(mutex_);
      trim(0);
      memory = map();
    }
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }

  void give(void* memory, std::size_t bytes) noexcept {
    const std::scoped_lock lock(mutex_);
    if (count_ == spare_.size()) trim(held_ - 1);
    std::copy_backward(spare_.data(), spare_.data() + count_, spare_.data() + count_ + 1);
    ++count_;
    spare_[0] = {memory, rounded(bytes)};
    held_ += spare_[0].bytes;
    if (keepers_ == 0) trim(kAlwaysKept);
  }

  void add_keepers(int more) noexcept {
    const std::scoped_lock lock(mutex_);
    keepers_ += more;
    if (keepers_ == 0) trim(kAlwaysKept);
  }

 private:
  static constexpr std::size_t kAlwaysKept = std::size_t{32} << 20U;

  struct Block {
    void* memory;
    std::size_t bytes;
  };

  /// Whole huge pages, so that arrays of nearly one size can take each other's place.
  static std::size_t rounded(std::size_t bytes) {
    const std::size_t page = bytes > 4 * kSmallestMapped ? 2 * kSmallestMapped : kSmallestMapped / 4;
    return (bytes + page - 1) / page * page;
  }

  void trim(std::size_t most) noexcept {
    while (held_ > most) {
      const Block& oldest = spare_[--count_];
      munmap(oldest.memory, oldest.bytes);
      held_ -= oldest.bytes;
    }
  }

  std::mutex mutex_;
  std::array<Block, 64> spare_{};  // the newest first
  std::size_t count_ = 0;
  std::size_t held_ = 0;
  int keepers_ = 0;
};

/// Never destroyed, so that a static raster may outlive it safely.
Pages& pages() {
  static auto* const instance = new Pages;
  return *instance;
}

#endif

void add_keepers([[maybe_unused]] int more) {
#ifdef HOGBACK_MAP_PAGES
  pages().add_keepers(more);
#endif
}

}  // namespace

KeepPages::KeepPages() { add_keepers(1); }
KeepPages::~KeepPages() { add_keepers(-1); }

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
