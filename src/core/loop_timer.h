#pragma once

#include <cstddef>
#include <functional>

namespace hogback {

/// For benchmarks. While one lives, the loops that its thread starts run on that thread alone, and are timed.
class LoopTimer {
 public:
  struct Seconds {
    double all = 0;
    double serial = 0;  ///< outside the loops, or in each one's longest task: no more threads can shorten it
    double deaf = 0;    ///< the longest stretch in which a stop would have gone unheard
  };

  LoopTimer();
  ~LoopTimer();
  LoopTimer(const LoopTimer&) = delete;
  LoopTimer& operator=(const LoopTimer&) = delete;
  LoopTimer(LoopTimer&&) = delete;
  LoopTimer& operator=(LoopTimer&&) = delete;

  /// Since the last lap.
  Seconds lap();

  // For core/parallel.cpp.
  static LoopTimer* running();
  void hear();
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  double began_;
  double heard_;
  double shared_ = 0;  // the seconds that other threads could have taken over
  double deaf_ = 0;
};

}  // namespace hogback
