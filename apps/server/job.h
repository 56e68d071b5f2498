#pragma once

// Long work that answers one request. It stops when nobody is listening any more, so a page cancels it by
// hanging up.

#include <httplib.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "recipe/runner.h"
#include "server/frame.h"

namespace hogback::server {

class Job {
 public:
  /// It also stops once `closing` is set.
  Job(httplib::DataSink& sink, const std::atomic<bool>& closing);

  /// Jobs that share a lane run one at a time, which bounds the memory. Throws Cancelled.
  [[nodiscard]] std::unique_lock<std::mutex> wait_for(std::mutex& lane) const;

  /// Every parallel loop in `work` throws Cancelled once the job is stopped.
  void run(const std::function<void()>& work) const { with_stop(&stop_, work); }

  void send(const Frame& frame);

  /// Names what is being done, and the share of the whole that is done.
  void report(const std::string& stage, double done);

  [[nodiscard]] Progress progress() const { return {&stop_, {}}; }

  /// Reports the passes of this recipe, and collects its notes. It must not outlive the recipe.
  [[nodiscard]] Watcher watcher(const Recipe& recipe);
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  void watch(const std::stop_token& ended, const std::atomic<bool>& closing);

  httplib::DataSink& sink_;
  std::atomic<bool> stop_ = false;
  std::vector<std::string> notes_;
  std::mutex mutex_;  // guards the sink and the news
  std::string stage_;
  double done_ = 0;
  std::jthread thread_;  // last, so that it ends first
};

}  // namespace hogback::server
