#include "server/job.h"

#include <condition_variable>

namespace hogback::server {
namespace {

constexpr std::chrono::milliseconds kLaneWait{2};
constexpr std::chrono::milliseconds kWatchEvery{10};
constexpr int kWatchesToAReport = 5;

}  // namespace

Job::Job(httplib::DataSink& sink, const std::atomic<bool>& closing)
    : sink_(sink), thread_([this, &closing](const std::stop_token& ended) { watch(ended, closing); }) {}

void Job::watch(const std::stop_token& ended, const std::atomic<bool>& closing) {
  std::condition_variable_any pause;
  std::unique_lock lock(mutex_);
  for (int round = 1; !stop_; ++round) {
    pause.wait_for(lock, ended, kWatchEvery, [] { return false; });
    if (ended.stop_requested()) return;
    if (closing || !sink_.is_writable()) stop_ = true;
    if (round % kWatchesToAReport != 0) continue;
    const std::string head = Frame({{"type", "progress"}, {"stage", stage_}, {"done", done_}}).head();
    if (!sink_.write(head.data(), head.size())) stop_ = true;
  }
}

std::unique_lock<std::mutex> Job::wait_for(std::mutex& lane) const {
  std::unique_lock turn(lane, std::defer_lock);
  while (!turn.try_lock()) {
    progress().check();
    std::this_thread::sleep_for(kLaneWait);
  }
  return turn;
}

void Job::send(const Frame& frame) {
  const std::string head = frame.head();
  const std::scoped_lock lock(mutex_);
  const auto write = [&](const std::string& bytes) {
    return bytes.empty() || sink_.write(bytes.data(), bytes.size());  // an empty chunk would end the reply
  };
  if (!write(head) || !write(frame.body())) stop_ = true;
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
                const auto before = static_cast<double>(&step - recipe.steps.data());
                report(step.id, (before + done) / static_cast<double>(recipe.steps.size()));
              },
          .note = [this](const std::string& note) { notes_.push_back(note); }};
}

}  // namespace hogback::server
