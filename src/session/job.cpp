#include "session/job.h"

#include <condition_variable>

namespace hogback::session {
namespace {

constexpr std::chrono::milliseconds kQueueWait{2};
constexpr std::chrono::milliseconds kWatchEvery{10};
constexpr int kWatchesToAReport = 5;

}  // namespace

Job::Job(const Channel& channel, const std::atomic<bool>& closing)
    : channel_(channel), thread_([this, &closing](const std::stop_token& ended) { watch(ended, closing); }) {}

void Job::watch(const std::stop_token& ended, const std::atomic<bool>& closing) {
  std::condition_variable_any pause;
  std::unique_lock lock(mutex_);
  for (int round = 1; !stop_; ++round) {
    pause.wait_for(lock, ended, kWatchEvery, [] { return false; });
    if (ended.stop_requested()) return;
    if (closing || !channel_.is_open()) stop_ = true;
    if (round % kWatchesToAReport != 0) continue;
    const std::string head = Frame({{"type", "progress"}, {"stage", stage_}, {"done", done_}}).head();
    if (!channel_.write(head)) stop_ = true;
  }
}

std::unique_lock<std::mutex> Job::wait_for(std::mutex& queue) const {
  std::unique_lock turn(queue, std::defer_lock);
  while (!turn.try_lock()) {
    progress().check();
    std::this_thread::sleep_for(kQueueWait);
  }
  return turn;
}

void Job::send(const Frame& frame) {
  const std::string head = frame.head();
  const std::scoped_lock lock(mutex_);
  if (!channel_.write(head) || !channel_.write(frame.body())) stop_ = true;
}

void Job::report(const std::string& stage, double done) {
  const std::scoped_lock lock(mutex_);
  stage_ = stage;
  done_ = done;
}

Watcher Job::watcher(const Recipe& recipe) {
  return {.stop = &stop_,
          .progress =
              [this, &recipe](const Step& step, double done) {
                const auto place = std::find_if(recipe.steps.begin(), recipe.steps.end(),
                                                [&](const Step& each) { return each.id == step.id; });
                const auto before = static_cast<double>(place - recipe.steps.begin());
                report(step.id, (before + done) / static_cast<double>(recipe.steps.size()));
              },
          .note = [this](const std::string& note) { notes_.push_back(note); }};
}

}  // namespace hogback::session
