#include "server/server.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "server/page.h"
#include "server/routes.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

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
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
      fcntl(socket, F_SETFD, FD_CLOEXEC);  // or the browser that is started would hold the port
    });
    set_tcp_nodelay(true);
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
    if (port < 0 || ::listen(svr_sock_, SOMAXCONN) != 0)
      throw std::runtime_error("cannot listen on 127.0.0.1");
    return port;
  }
};

}  // namespace

void serve(const Options& options, const std::atomic<bool>& stop,
           const std::function<void(const std::string& address)>& ready) {
  if (page_files().empty()) {
    throw std::runtime_error(
        "this Hogback was built without the studio's page; install Node.js, run `npm ci` and build it again, "
        "or use ./run");
  }
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 2);  // or each thread would keep the memory of its largest reply
#endif
  const Workspace workspace(options.root, options.home);
  Http http;
  const int port = http.take_port(options.port);
  const Guard guard(port);
  const Routes routes(http, guard, workspace, options.first, stop);
  ready(fmt::format("http://{}:{}/?token={}", kLoopback, port, guard.token()));
  {
    // A signal handler can only set the flag, so a thread looks at it.
    const std::jthread closer([&](const std::stop_token& ended) {
      while (!ended.stop_requested()) {
        if (stop && http.is_running()) {
          http.stop();
          return workspace.tidy();  // now too, as the process may be ended before every connection has
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
      }
    });
    http.listen_after_bind();
  }
  workspace.tidy();
}

}  // namespace hogback::server
