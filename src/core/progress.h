#pragma once

#include <atomic>
#include <functional>
#include <utility>

#include "core/error.h"
#include "core/parallel.h"

namespace hogback {

/// Carries news of long work outward, and the wish to stop it inward. The default does neither.
class Progress {
 public:
  Progress() = default;
  Progress(const std::atomic<bool>* stop, std::function<void(double)> listener)
      : stop_(stop), listener_(std::move(listener)) {}

  /// Throws Cancelled once the flag is set. Any thread may call it.
  void check() const {
    if (stop_ != nullptr && stop_->load(std::memory_order_relaxed)) throw Cancelled();
    check_stop();
  }

  /// Runs `work` with every parallel loop in it checking too.
  void watch(const std::function<void()>& work) const { with_stop(stop_, work); }

  /// Tells the listener the share done, from 0 to 1, then checks. Never call it inside a parallel loop.
  void report(double done) const {
    if (listener_) listener_(begin_ + done * span_);
    check();
  }

  /// The progress of a stage that takes this work from share `begin` to share `end`.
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
