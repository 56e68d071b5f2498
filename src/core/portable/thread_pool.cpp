#include "core/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "platform/process.h"

namespace hogback::pool {
namespace {

/// The threads that one `limit` allows, over all of its loops.
struct Team {
  int size;
  int helpers = 0;  ///< guarded by the pool's mutex
};

thread_local Team* own_team = nullptr;

int cores() {
  static const int count = platform::usable_cores();
  return count;
}

struct Loop {
  std::size_t count;
  const std::function<void(std::size_t)>& task;
  Team& team;
  std::atomic<std::size_t> next = 0;
  std::atomic<int> helpers = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure{};

  void work() noexcept {
    try {
      // Neighbouring tasks share cache lines, so a thread takes a run of them, shorter towards the end.
      for (std::size_t first = next; first < count && !failed;) {
        const std::size_t end = first + std::max<std::size_t>((count - first) / 4 / team.size, 1);
        if (!next.compare_exchange_weak(first, end)) continue;
        for (; first < end && !failed; ++first) task(first);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }

  [[nodiscard]] bool wants_help() const { return next < count && !failed; }
};

class Pool {
 public:
  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    for (; threads_ < loop.team.size - 1; ++threads_) std::thread([this] { serve(); }).detach();
    loops_.push_back(&loop);
    announce(lock);
    loop.work();
    lock.lock();
    std::erase(loops_, &loop);
    while (loop.helpers > 0) {
      // The tasks that are left may have loops of their own, which are newer than this one.
      const bool inner = depth_ == 0 && !loops_.empty() && &loops_.back()->team == &loop.team;
      if (inner && loops_.back()->wants_help()) {
        help(*loops_.back(), lock);
      } else {
        await_news(lock);
      }
    }
    if (loop.failure) std::rethrow_exception(loop.failure);
  }

 private:
  void serve() {
    for (std::unique_lock lock(mutex_);;) {
      const auto found = std::ranges::find_if(loops_, [](const Loop* loop) {
        return loop->wants_help() && loop->team.helpers < loop->team.size - 1;
      });
      if (found == loops_.end()) {
        await_news(lock);
        continue;
      }
      own_team = &(*found)->team;
      ++own_team->helpers;
      help(**found, lock);
      --own_team->helpers;
    }
  }

  /// The loop's owner needs the mutex to return, so the loop and its team last until that is next released.
  void help(Loop& loop, std::unique_lock<std::mutex>& lock) {
    ++loop.helpers;
    lock.unlock();
    ++depth_;
    loop.work();
    --depth_;
    lock.lock();
    --loop.helpers;
    ++news_;
    changed_.notify_all();
  }

  void announce(std::unique_lock<std::mutex>& lock) {
    ++news_;
    lock.unlock();
    changed_.notify_all();
  }

  /// Loops follow each other faster than a sleeping thread wakes, so it stays awake for a moment.
  void await_news(std::unique_lock<std::mutex>& lock) {
    const unsigned known = news_;
    lock.unlock();
    const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (news_ == known && std::chrono::steady_clock::now() < until) std::this_thread::yield();
    lock.lock();
    changed_.wait(lock, [&] { return news_ != known; });
  }

  static inline thread_local int depth_ = 0;  // of the loops that this thread is helping
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<unsigned> news_ = 0;
  std::vector<Loop*> loops_;
  int threads_ = 0;
};

}  // namespace

void limit(int threads, const std::function<void()>& work) {
  Team team{threads == 0 ? cores() : threads};
  Team* const outer = std::exchange(own_team, &team);
  try {
    work();
  } catch (...) {
    own_team = outer;
    throw;
  }
  own_team = outer;
}

int size() { return own_team != nullptr ? own_team->size : cores(); }

void run(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (own_team == nullptr) return limit(0, [&] { run(count, task); });
  static Pool* const pool = new Pool;  // its threads outlive `main`
  Loop loop{count, task, *own_team};
  pool->run(loop);
}

}  // namespace hogback::pool
