#pragma once

#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "core/progress.h"

namespace hogback {

using Chores = std::vector<std::function<void()>>;

/// Does the chores in order, `abreast` at a time, so that the serial part of one leaves no core idle while
/// their memory stays bounded. What a chore holds is freed as it ends.
inline void do_chores(Chores chores, std::size_t abreast, const Progress& progress) {
  std::atomic<std::size_t> next = 0;
  progress.watch([&] {
    for_tasks(abreast, [&](std::size_t) {
      try {
        for (std::size_t n = next++; n < chores.size(); n = next++) {
          progress.check();
          std::exchange(chores[n], {})();
        }
      } catch (...) {
        next = chores.size();
        throw;
      }
    });
  });
}

}  // namespace hogback
