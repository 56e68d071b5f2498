#pragma once

// Long work that answers one request. It is cancelled when its channel closes, so the page cancels it by
// closing the connection.

#include <atomic>
#include <chrono>
#include <condition_variable>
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
  /// False where no thread can be started to watch the job, as in a browser. Its own thread then does that.
  bool has_thread = true;
};

class Job {
 public:
  /// It also stops once `closing` is set.
  Job(const Channel& channel, const std::atomic<bool>& closing);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  Job(Job&&) = delete;
  Job& operator=(Job&&) = delete;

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
  using Clock = std::chrono::steady_clock;

  void watch();
  /// Asks whether the job is still wanted, and reports its progress when that is due. It needs the mutex.
  void look();

  const Channel& channel_;
  const std::atomic<bool>& closing_;
  std::atomic<bool> stop_ = false;
  std::vector<std::string> notes_;
  std::mutex mutex_;  // guards the channel, and the four below
  std::string stage_;
  double done_ = 0;
  Clock::time_point reported_ = Clock::now();
  bool ended_ = false;
  std::condition_variable ending_;
  std::function<void()> poll_;
  std::thread thread_;
};

}  // namespace hogback::session
