#include "server/server.h"

#include <fmt/format.h>

#include "platform/memory.h"
#include "platform/process.h"
#include "platform/socket.h"
#include "server/page.h"
#include "server/routes.h"

namespace hogback::server {
namespace {

const std::string kLoopback = "127.0.0.1";

/// The browser keeps the page's edits for each port, so the same one is taken whenever it is free.
constexpr int kUsualPort = 4622;

/// A connection holds a thread, and a browser opens up to six.
constexpr std::size_t kThreads = 32;

class Http : public httplib::Server {
 public:
  Http() {
    new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    // The library's default would let a second studio share the port.
    set_socket_options(platform::prepare_listener);
    set_tcp_nodelay(true);
    set_payload_max_length(std::numeric_limits<std::size_t>::max());  // the guard has the limits
    set_keep_alive_max_count(100'000);
    set_keep_alive_timeout(std::chrono::seconds(1).count());
    set_write_timeout(std::chrono::minutes(2));  // a page that draws in software reads slowly
  }

  int take_port(int wanted) {
    int port = wanted != 0 ? wanted : kUsualPort;
    if (!bind_to_port(kLoopback, port)) {
      if (wanted != 0)
        throw InputError(fmt::format("port {} is in use or not allowed; choose another with --port", port));
      port = bind_to_any_port(kLoopback);
    }
    // The library's queue of five is too short for a page that hangs up and calls again quickly.
    if (port < 0 || !platform::lengthen_backlog(svr_sock_))
      throw std::runtime_error("cannot listen on 127.0.0.1");
    return port;
  }
};

}  // namespace

void serve(const session::Options& options, int port, const std::atomic<bool>& stop,
           const std::function<void(const std::string& address)>& ready) {
  if (page_files().empty()) {
    throw std::runtime_error(
        "this Hogback was built without the studio's page; install Node.js, run `npm ci` and build it again, "
        "or use ./run");
  }
  platform::survive_broken_pipes();
  platform::limit_malloc_arenas(2);  // or each thread would keep the memory of its largest reply
  session::Session session(options, stop);
  Http http;
  port = http.take_port(port);
  const Guard guard(port);
  add_routes(http, guard, session, stop);
  ready(fmt::format("http://{}:{}/?token={}", kLoopback, port, guard.token()));
  {
    // A signal handler can only set the flag, so a thread looks at it.
    const std::jthread closer([&](const std::stop_token& ended) {
      while (!ended.stop_requested()) {
        if (stop && http.is_running()) {
          http.stop();
          return session.tidy();  // now too, as the process may be ended before every connection has
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
      }
    });
    http.listen_after_bind();
  }
  session.tidy();
}

}  // namespace hogback::server
