#include "session/job.h"

namespace hogback::session {
namespace {

constexpr std::chrono::milliseconds kQueueWait{2};
constexpr std::chrono::milliseconds kWatchEvery{10};
constexpr std::chrono::milliseconds kReportEvery{50};

}  // namespace

Job::Job(const Channel& channel, const std::atomic<bool>& closing) : channel_(channel), closing_(closing) {
  if (channel.has_thread) {
    thread_ = std::thread([this] { watch(); });
    return;
  }
  poll_ = [this] {
    const std::scoped_lock lock(mutex_);
    if (!stop_ && Clock::now() - reported_ >= kReportEvery) look();
  };
  poll_at_checks(&poll_);
}

Job::~Job() {
  if (poll_) poll_at_checks(nullptr);
  std::unique_lock lock(mutex_);
  ended_ = true;
  lock.unlock();
  ending_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Job::watch() {
  std::unique_lock lock(mutex_);
  while (!stop_ && !ending_.wait_for(lock, kWatchEvery, [this] { return ended_; })) look();
}

void Job::look() {
  if (closing_ || !channel_.is_open()) stop_ = true;
  if (Clock::now() - reported_ < kReportEvery) return;
  reported_ = Clock::now();
  const std::string head = Frame({{"type", "progress"}, {"stage", stage_}, {"done", done_}}).head();
  if (!channel_.write(head)) stop_ = true;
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
