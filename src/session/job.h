#pragma once

// Long work that answers one request. It is cancelled when its channel closes, so the page cancels it by
// closing the connection.

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "run/runner.h"
#include "session/frame.h"

namespace hogback::session {

/// The way back to whoever asked for a job. A job uses it from one thread at a time.
struct Channel {
  std::function<bool()> is_open;
  std::function<bool(std::string_view bytes)> write;  ///< returns false once nobody is listening
};

class Job {
 public:
  /// It also stops once `closing` is set.
  Job(const Channel& channel, const std::atomic<bool>& closing);

  /// Jobs that share a queue run one at a time, which bounds the memory. Throws Cancelled.
  [[nodiscard]] std::unique_lock<std::mutex> wait_for(std::mutex& queue) const;

  /// Every parallel loop in `work` throws Cancelled once the job is stopped.
  void run(const std::function<void()>& work) const { with_cancellation(&stop_, work); }

  void send(const Frame& frame);

  /// Names what is being done, and the share of the whole that is done.
  void report(const std::string& stage, double done);

  [[nodiscard]] Progress progress() const { return {&stop_, {}}; }

  /// Reports the passes of this recipe, and collects its notes. It must not outlive the recipe.
  [[nodiscard]] Watcher watcher(const Recipe& recipe);
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  void watch(const std::stop_token& ended, const std::atomic<bool>& closing);

  const Channel& channel_;
  std::atomic<bool> stop_ = false;
  std::vector<std::string> notes_;
  std::mutex mutex_;  // guards the channel, the stage and the share done
  std::string stage_;
  double done_ = 0;
  std::jthread thread_;  // last, so that it ends first
};

}  // namespace hogback::session
