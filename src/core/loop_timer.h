#pragma once

#include <cstddef>
#include <functional>

namespace hogback {

/// Measures, for benchmarks, how much work is serial and how often it checks for cancellation. While a timer
/// exists, the parallel loops that its thread starts run on that thread alone, so that each task can be
/// timed.
class LoopTimer {
 public:
  struct Seconds {
    double all = 0;
    /// The time outside parallel loops, plus each loop's longest task. More threads cannot shorten it.
    double serial = 0;
    /// The longest time between two checks for cancellation.
    double longest_unchecked = 0;
  };

  LoopTimer();
  ~LoopTimer();
  LoopTimer(const LoopTimer&) = delete;
  LoopTimer& operator=(const LoopTimer&) = delete;
  LoopTimer(LoopTimer&&) = delete;
  LoopTimer& operator=(LoopTimer&&) = delete;

  /// Returns the times since the previous lap, or since construction, and starts a new lap.
  Seconds lap();

  // Only core/parallel.cpp calls these. `running` returns this thread's timer, or null if it has none.
  static LoopTimer* running();
  void note_cancellation_check();
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  double lap_start_;
  double last_check_;
  double parallel_seconds_ = 0;  // the seconds that other threads could have taken over
  double longest_unchecked_ = 0;
};

}  // namespace hogback
