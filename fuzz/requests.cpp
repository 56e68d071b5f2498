// Requests to a studio that runs in this process, in a folder of its own.

#include <arpa/inet.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <future>
#include <thread>

#include "harness.h"
#include "server/server.h"
#include "targets.h"

namespace hogback::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kSecret = "ncols 2 nrows 1 xllcorner 0 yllcorner 0 cellsize 1 271828 314159";

class Studio {
 public:
  Studio() {
    outside_.write("secret.asc", kSecret);
    furnish();
    thread_ = std::jthread([this] {
      server::serve({.root = workspace_, .home = workspace_}, 0, stop_,
                    [this](const std::string& address) { address_.set_value(address); });
    });
    const std::string address = address_.get_future().get();
    port_ = std::stoi(address.substr(address.rfind(':') + 1));
    token_ = address.substr(address.find('=') + 1);
  }
  ~Studio() { stop_ = true; }
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  Studio(Studio&&) = delete;
  Studio& operator=(Studio&&) = delete;

  /// `start` is the method and the path. It hangs up on a reply that takes longer than `patience`.
  [[nodiscard]] std::string ask(const std::string& start, const std::string& header, std::string_view body,
                                std::chrono::milliseconds patience) const {
    const std::string request = fmt::format(
        "{}{}token={} HTTP/1.1\r\nConnection: close\r\n{}Host: 127.0.0.1:{}\r\nContent-Length: {}\r\n\r\n{}",
        start, start.find('?') == std::string::npos ? '?' : '&', token_,
        header.empty() ? "" : header + "\r\n", port_, body.size(), body);
    const sockaddr_in own{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}, {}};
    pollfd line{socket(AF_INET, SOCK_STREAM, 0), POLLIN, 0};
    // libFuzzer's alarm interrupts calls that wait.
    while (connect(line.fd, reinterpret_cast<const sockaddr*>(&own), sizeof(own)) != 0)
      expect(errno == EINTR, fmt::format("the studio listens (error {})", errno));
    send(line.fd, request.data(), request.size(), MSG_NOSIGNAL);
    std::string reply;
    std::array<char, 16384> piece{};
    const auto end = std::chrono::steady_clock::now() + patience;
    while (std::chrono::steady_clock::now() < end) {
      if (poll(&line, 1, 10) <= 0) continue;
      const ssize_t count = recv(line.fd, piece.data(), piece.size(), 0);
      if (count <= 0) break;
      reply.append(piece.data(), count);
      if (reply.starts_with("HTTP/1.1 4")) break;  // the library keeps a line open that it has not understood
    }
    const linger at_once{1, 0};  // or closed connections would use up the ports
    setsockopt(line.fd, SOL_SOCKET, SO_LINGER, &at_once, sizeof(at_once));
    close(line.fd);
    return reply;
  }

  [[nodiscard]] std::string open_plot() const {
    const std::string reply =
        ask("POST /api/rain/open", "", R"({"name": "a", "text": "terrain.file = 'own.asc'"})", 60s);
    constexpr std::string_view kKey = R"("plot":")";
    expect(reply.find(kKey) != std::string::npos, "work that nobody waits for has stopped");
    return reply.substr(reply.find(kKey) + kKey.size(), 32);
  }

  void expect_nothing_written_outside() const {
    expect(std::distance(std::filesystem::directory_iterator(outside_.folder()), {}) == 2 &&
               read_text(outside_.folder() / "secret.asc", 100) == kSecret,
           "nothing is written outside the workspace");
  }

  void furnish() const {
    outside_.write("workspace/own.asc",
                   "ncols 3 nrows 3 xllcorner 0 yllcorner 0 cellsize 9 1 2 3 4 9 6 7 8 5");
    outside_.write("workspace/own.toml", "seed = 2");
    outside_.write("workspace/.hogback/1/ab/dropped.r16", "2 by 2..");
  }

 private:
  Scratch outside_;
  Path workspace_ = outside_.folder() / "workspace";
  std::atomic<bool> stop_ = false;
  std::promise<std::string> address_;
  int port_ = 0;
  std::string token_;
  std::jthread thread_;
};

}  // namespace

/// A line with the method and path, a line with one header or none, and then the body, in which PLOT stands
/// for a plot of the rain lab.
void fuzz_request(std::string_view bytes) {
  static const Studio studio;
  studio.furnish();
  const std::string start = take_line(bytes);
  const std::string header = take_line(bytes);
  std::string body(bytes);
  if (const std::size_t at = body.find("PLOT"); at != std::string::npos)
    body.replace(at, 4, studio.open_plot());
  const std::string reply = studio.ask(start, header, body, 200ms);
  expect(!reply.starts_with("HTTP/1.1 500") && reply.find(R"("status":500)") == std::string::npos,
         "the server takes no request for a fault of its own:\n" + reply.substr(0, 1000));
  // libFuzzer learns the secret from this very comparison, and an error may quote the request.
  expect(
      reply.find(kSecret) == std::string::npos || (start + header + body).find("271828") != std::string::npos,
      "nothing is read outside the workspace");
  studio.expect_nothing_written_outside();
}

}  // namespace hogback::fuzz
