#include "core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <utility>
#ifdef __SANITIZE_THREAD__
#include <future>
#endif

#include "core/error.h"
#include "core/loop_timer.h"

namespace hogback {
namespace {

// The flag that cancels the work on this thread, or null if that work cannot be cancelled.
thread_local const std::atomic<bool>* cancel_flag = nullptr;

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
  const int cores = tbb::info::default_concurrency();
  if (threads == 0) threads = cores;
  // Without this, an arena gets no more threads than the machine has cores.
  const tbb::global_control ceiling(tbb::global_control::max_allowed_parallelism, std::max(threads, cores));
  tbb::task_arena(threads).execute([&, stop = cancel_flag] { with_cancellation(stop, work); });
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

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
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see oneTBB's synchronisation, so plain threads are used instead. Neighbouring
  // tasks go to different threads, which exposes races between them.
  const std::size_t threads = std::min<std::size_t>(count, 7);
  std::vector<std::future<void>> shares;
  for (std::size_t first = 0; first < threads; ++first) {
    shares.push_back(std::async(std::launch::async, [&, first] {
      for (std::size_t i = first; i < count; i += threads) checked(i);
    }));
  }
  for (std::future<void>& share : shares) share.get();
#else
  // An isolated group either runs every task or throws. A nested group would skip its remaining tasks
  // silently when its parent fails.
  tbb::task_group_context group(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, checked, group);
#endif
}

void with_cancellation(const std::atomic<bool>* stop, const std::function<void()>& work) {
  const CancelFlagScope scope(stop != nullptr ? stop : cancel_flag);
  work();
}

void check_cancelled() {
  if (LoopTimer* timer = LoopTimer::running()) timer->note_cancellation_check();
  if (cancel_flag != nullptr && cancel_flag->load(std::memory_order_relaxed)) throw Cancelled();
}

}  // namespace hogback
