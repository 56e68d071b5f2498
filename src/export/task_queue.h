#pragma once

#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "core/progress.h"

namespace hogback {

using TaskQueue = std::vector<std::function<void()>>;

/// Does the tasks in order, `at_once` at a time, so that the serial part of one leaves no core idle while
/// their memory stays bounded. What a task holds is freed as it ends.
inline void run_tasks(TaskQueue tasks, std::size_t at_once, const Progress& progress) {
  std::atomic<std::size_t> next = 0;
  progress.watch([&] {
    for_tasks(at_once, [&](std::size_t) {
      try {
        for (std::size_t n = next++; n < tasks.size(); n = next++) {
          progress.check();
          std::exchange(tasks[n], {})();
        }
      } catch (...) {
        next = tasks.size();
        throw;
      }
    });
  });
}

}  // namespace hogback
