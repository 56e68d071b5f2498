#include "core/loop_timer.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace hogback {
namespace {

thread_local LoopTimer* running_timer = nullptr;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

LoopTimer::LoopTimer() : lap_start_(seconds_now()), last_check_(lap_start_) { running_timer = this; }
LoopTimer::~LoopTimer() { running_timer = nullptr; }
LoopTimer* LoopTimer::running() { return running_timer; }

LoopTimer::Seconds LoopTimer::lap() {
  note_cancellation_check();
  const double all = last_check_ - std::exchange(lap_start_, last_check_);
  return {all, all - std::exchange(parallel_seconds_, 0), std::exchange(longest_unchecked_, 0)};
}

void LoopTimer::note_cancellation_check() {
  const double now = seconds_now();
  longest_unchecked_ = std::max(longest_unchecked_, now - std::exchange(last_check_, now));
}

void LoopTimer::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  double sum = 0;
  double longest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    note_cancellation_check();
    const double began = last_check_ - parallel_seconds_;
    task(i);
    const double serial = seconds_now() - parallel_seconds_ - began;
    sum += serial;
    longest = std::max(longest, serial);
  }
  parallel_seconds_ += sum - longest;
}

}  // namespace hogback
