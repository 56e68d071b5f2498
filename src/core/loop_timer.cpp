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

LoopTimer::LoopTimer() : began_(seconds_now()), heard_(began_) { running_timer = this; }
LoopTimer::~LoopTimer() { running_timer = nullptr; }
LoopTimer* LoopTimer::running() { return running_timer; }

LoopTimer::Seconds LoopTimer::lap() {
  hear();
  const double all = heard_ - std::exchange(began_, heard_);
  return {all, all - std::exchange(shared_, 0), std::exchange(deaf_, 0)};
}

void LoopTimer::hear() {
  const double now = seconds_now();
  deaf_ = std::max(deaf_, now - std::exchange(heard_, now));
}

void LoopTimer::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  double sum = 0;
  double longest = 0;
  for (std::size_t i = 0; i < count; ++i) {
    hear();
    const double began = heard_ - shared_;
    task(i);
    const double serial = seconds_now() - shared_ - began;
    sum += serial;
    longest = std::max(longest, serial);
  }
  shared_ += sum - longest;
}

}  // namespace hogback
