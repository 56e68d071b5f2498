#include "interrupt.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>
#include <utility>

#include "formats/staging.h"

namespace hogback::cli {
namespace {

constexpr int kInterruptedStatus = 130;
constexpr std::chrono::milliseconds kTimeToReturn{600};

std::array<int, 2> alarm_pipe{};
std::atomic<bool> interrupt_expected = false;
std::atomic<bool> interrupted = false;

/// A handler may do next to nothing, so it wakes a thread.
extern "C" void raise_alarm(int /*signal*/) {
  const int usual = errno;
  [[maybe_unused]] const ssize_t written = write(alarm_pipe[1], "!", 1);
  errno = usual;
}

void await_alarm() {
  for (char alarm = 0; read(alarm_pipe[0], &alarm, 1) != 1;) {
  }
  interrupted = true;
  if (interrupt_expected) std::this_thread::sleep_for(kTimeToReturn);
  Staging::abandon_all();
  if (interrupt_expected) _exit(0);
  const std::string message =
      std::string(isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "") + "hogback: interrupted\n";
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(kInterruptedStatus);
}

}  // namespace

void end_on_interrupt() {
  if (pipe(alarm_pipe.data()) != 0) return;
  for (int& end : alarm_pipe) {
    // Clear of the standard streams, any of which may be closed.
    const int first = std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    close(first);
  }
  std::thread(await_alarm).detach();
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, raise_alarm));
  if (std::signal(SIGHUP, raise_alarm) == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN));  // nohup
}

const std::atomic<bool>& run_until_interrupt() {
  interrupt_expected = true;
  return interrupted;
}

}  // namespace hogback::cli
