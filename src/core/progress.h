#pragma once

#include <atomic>
#include <functional>
#include <utility>

#include "core/error.h"
#include "core/parallel.h"

namespace hogback {

/// Lets long work report its progress and be cancelled. A default Progress has no listener and no
/// cancellation flag of its own.
class Progress {
 public:
  Progress() = default;
  Progress(const std::atomic<bool>* stop, std::function<void(double)> listener)
      : stop_(stop), listener_(std::move(listener)) {}

  /// Checks for cancellation, and throws Cancelled if it was requested. Any thread may call it.
  void check() const {
    if (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) throw Cancelled();
    check_cancelled();
  }

  /// Runs `work` so that every parallel loop in it also checks this cancellation flag.
  void watch(const std::function<void()>& work) const { with_cancellation(stop_, work); }

  /// Reports the share of the work that is done, from 0 to 1, and then checks for cancellation. Never call it
  /// inside a parallel loop.
  void report(double done) const {
    if (listener_) listener_(begin_ + done * span_);
    check();
  }

  /// Returns a Progress for one stage, whose range of 0 to 1 maps onto `begin` to `end` of this one.
  [[nodiscard]] Progress part(double begin, double end) const {
    Progress stage = *this;
    stage.begin_ = begin_ + begin * span_;
    stage.span_ = (end - begin) * span_;
    return stage;
  }

 private:
  const std::atomic<bool>* stop_ = nullptr;
  std::function<void(double)> listener_;
  double begin_ = 0;
  double span_ = 1;
};

}  // namespace hogback
