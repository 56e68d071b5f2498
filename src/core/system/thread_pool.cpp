#include "core/thread_pool.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#ifdef __SANITIZE_THREAD__
#include <future>
#include <vector>
#endif

namespace hogback::pool {

void limit(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  if (threads == 0) threads = cores;
  // Without this, an arena gets no more threads than the machine has cores.
  const tbb::global_control ceiling(tbb::global_control::max_allowed_parallelism, std::max(threads, cores));
  tbb::task_arena(threads).execute(work);
}

int size() { return tbb::this_task_arena::max_concurrency(); }

void run(std::size_t count, const std::function<void(std::size_t)>& task) {
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see oneTBB's synchronisation, so plain threads are used instead. Neighbouring
  // tasks go to different threads, which exposes races between them.
  const std::size_t threads = std::min<std::size_t>(count, 7);
  std::vector<std::future<void>> shares;
  for (std::size_t first = 0; first < threads; ++first) {
    shares.push_back(std::async(std::launch::async, [&, first] {
      for (std::size_t i = first; i < count; i += threads) task(i);
    }));
  }
  for (std::future<void>& share : shares) share.get();
#else
  // An isolated group either runs every task or throws. A nested group would skip its remaining tasks
  // silently when its parent fails.
  tbb::task_group_context group(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, task, group);
#endif
}

}  // namespace hogback::pool
