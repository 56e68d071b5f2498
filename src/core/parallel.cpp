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

thread_local const std::atomic<bool>* stop_flag = nullptr;

class StopScope {
 public:
  explicit StopScope(const std::atomic<bool>* stop) : outer_(std::exchange(stop_flag, stop)) {}
  ~StopScope() { stop_flag = outer_; }
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  StopScope(StopScope&&) = delete;
  StopScope& operator=(StopScope&&) = delete;

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  if (threads == 0) threads = cores;
  // Without this, an arena gets no more threads than the machine has cores.
  const tbb::global_control ceiling(tbb::global_control::max_allowed_parallelism, std::max(threads, cores));
  tbb::task_arena(threads).execute([&, stop = stop_flag] { with_stop(stop, work); });
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void for_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (LoopTimer* timer = LoopTimer::running()) return timer->run(count, task);
  // A thread that waits may take up a task of another run, so each task brings its own flag.
  const auto checked = [&, stop = stop_flag](std::size_t i) {
    const StopScope scope(stop);
    check_stop();
    task(i);
  };
  if (count == 1 || thread_count() == 1) {
    for (std::size_t i = 0; i < count; ++i) checked(i);
    return;
  }
#ifdef __SANITIZE_THREAD__
  // The sanitizer cannot see inside oneTBB. Plain threads stand in, and neighbouring tasks never share one.
  const std::size_t threads = std::min<std::size_t>(count, 7);
  std::vector<std::future<void>> shares;
  for (std::size_t first = 0; first < threads; ++first) {
    shares.push_back(std::async(std::launch::async, [&, first] {
      for (std::size_t i = first; i < count; i += threads) checked(i);
    }));
  }
  for (std::future<void>& share : shares) share.get();
#else
  // An isolated group always runs whole or throws; a nested one would end silently when its parent fails.
  tbb::task_group_context group(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, checked, group);
#endif
}

void with_stop(const std::atomic<bool>* stop, const std::function<void()>& work) {
  const StopScope scope(stop != nullptr ? stop : stop_flag);
  work();
}

void check_stop() {
  if (LoopTimer* timer = LoopTimer::running()) timer->hear();
  if (stop_flag != nullptr && stop_flag->load(std::memory_order_relaxed)) throw Cancelled();
}

}  // namespace hogback
