#include "core/parallel.h"

#include <utility>

#include "core/error.h"
#include "core/loop_timer.h"
#include "core/thread_pool.h"

namespace hogback {
namespace {

// The flag that cancels the work on this thread, or null if that work cannot be cancelled.
thread_local const std::atomic<bool>* cancel_flag = nullptr;
thread_local const std::function<void()>* cancel_poll = nullptr;

/// Sets this thread's cancellation flag, and restores the previous one at the end of the scope.
class CancelFlagScope {
 public:
  explicit CancelFlagScope(const std::atomic<bool>* stop) : outer_(std::exchange(cancel_flag, stop)) {}
  ~CancelFlagScope() { cancel_flag = outer_; }
  CancelFlagScope(const CancelFlagScope&) = delete;
  CancelFlagScope& operator=(const CancelFlagScope&) = delete;
  CancelFlagScope(CancelFlagScope&&) = delete;
  CancelFlagScope& operator=(CancelFlagScope&&) = delete;

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  pool::limit(threads, [&, stop = cancel_flag] { with_cancellation(stop, work); });
}

int thread_count() { return pool::size(); }

void for_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (LoopTimer* timer = LoopTimer::running()) return timer->run(count, task);
  // A waiting thread may steal a task from another run, so each task installs its own run's cancellation
  // flag.
  const auto checked = [&, stop = cancel_flag](std::size_t i) {
    const CancelFlagScope scope(stop);
    check_cancelled();
    task(i);
  };
  if (count == 1 || thread_count() == 1) {
    for (std::size_t i = 0; i < count; ++i) checked(i);
    return;
  }
  pool::run(count, checked);
}

void with_cancellation(const std::atomic<bool>* stop, const std::function<void()>& work) {
  const CancelFlagScope scope(stop != nullptr ? stop : cancel_flag);
  work();
}

void poll_at_checks(const std::function<void()>* poll) { cancel_poll = poll; }

void check_cancelled() {
  if (cancel_poll != nullptr) (*cancel_poll)();
  if (LoopTimer* timer = LoopTimer::running()) timer->note_cancellation_check();
  if (cancel_flag != nullptr && cancel_flag->load(std::memory_order_relaxed)) throw Cancelled();
}

}  // namespace hogback
