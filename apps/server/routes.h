#pragma once

// The routes are private to the page, which is built with the server, and may change with any version.

#include <httplib.h>

#include "server/guard.h"
#include "server/runs.h"
#include "server/server.h"

namespace hogback::server {

class Routes {
 public:
  /// Adds itself to `http`, which must stop before this is destroyed.
  Routes(httplib::Server& http, const Guard& guard, const Workspace& workspace,
         const std::optional<FirstRecipe>& first, const std::atomic<bool>& closing);

 private:
  void add_page(const std::string& token);
  void add_files();
  void add_runs();
  void add_rain();

  /// A route that is sent JSON and answers with JSON.
  void add_call(const std::string& path, const std::function<Json(const Json&)>& answer);
  /// A route that is sent JSON and answers with frames.
  void add_job(const std::string& path, const std::function<void(const Json&, Job&)>& work);

  /// The `status` and `message` for an exception.
  [[nodiscard]] Json failure(const std::exception_ptr& thrown) const;
  void refuse(const httplib::Request& request, httplib::Response& response, const Json& why) const;

  httplib::Server& http_;
  const Workspace& workspace_;
  const std::atomic<bool>& closing_;
  Runs runs_;
  RainLab lab_;
};

}  // namespace hogback::server
