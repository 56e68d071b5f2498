#pragma once

// Everything that the studio's page can ask of the engine, whatever carries the requests. A new request is
// one entry in session.cpp.

#include <exception>
#include <map>

#include "io/sink.h"
#include "session/options.h"
#include "session/runs.h"

namespace hogback::session {

struct Reply {
  std::string bytes;
  bool is_json;
};

/// Sends a long request's frames. It returns false if the job was cancelled, and reports any other failure in
/// a frame.
using PendingJob = std::function<bool(const Channel&)>;

/// Any number of threads may make requests at once. A request has a name and a body of JSON.
class Session {
 public:
  /// Jobs stop once `closing` is set.
  Session(const Options& options, const std::atomic<bool>& closing);

  /// The names of the requests that are answered at once, by `call`.
  [[nodiscard]] std::vector<std::string> call_names() const;
  [[nodiscard]] Reply call(const std::string& name, const std::string& body) const;

  /// The names of the requests that take long, report progress and can be cancelled.
  [[nodiscard]] std::vector<std::string> job_names() const;
  /// Throws at once for a body that is not JSON. The work starts when the result is called.
  [[nodiscard]] PendingJob job(const std::string& name, const std::string& body) const;

  /// Stores a file that the user has dropped on the page, and answers with its name for recipes.
  [[nodiscard]] Reply upload(const std::string& batch, const std::string& name, const Encoder& receive) const;

  /// The `status` and `message` for an exception that one of the above has thrown.
  [[nodiscard]] Json failure(const std::exception_ptr& thrown) const;

  /// Removes stored files that have long been unused. Call it when the session ends.
  void tidy() const { workspace_.tidy(); }

 private:
  void add_file_requests();
  void add_run_requests();
  void add_rain_requests();

  const std::atomic<bool>& closing_;
  Workspace workspace_;
  Runs runs_;
  RainLab lab_;
  std::map<std::string, std::function<Reply(const Json&)>> calls_;
  std::map<std::string, std::function<void(const Json&, Job&)>> jobs_;
};

}  // namespace hogback::session
