#include "platform/process.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#ifdef __APPLE__
extern char** environ;
#endif

namespace hogback::platform {
namespace {

std::array<int, 2> interrupt_pipe{};

/// A signal handler may do next to nothing, so it wakes a thread.
extern "C" void wake_interrupt_thread(int /*signal*/) {
  const int saved = errno;
  [[maybe_unused]] const ssize_t written = write(interrupt_pipe[1], "!", 1);
  errno = saved;
}

}  // namespace

void on_interrupt(void (*handler)()) {
  if (pipe(interrupt_pipe.data()) != 0) return;
  for (int& end : interrupt_pipe) {
    // Keep clear of the standard streams, any of which may be closed.
    const int first = std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    close(first);
  }
  std::thread([handler] {
    for (char byte = 0; read(interrupt_pipe[0], &byte, 1) != 1;) {
    }
    handler();
  }).detach();
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, wake_interrupt_thread));
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, wake_interrupt_thread) == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN));
}

void exit_at_once(int status, std::string_view message) {
  survive_broken_pipes();
  if (!message.empty()) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  }
  _exit(status);
}

void survive_broken_pipes() { static_cast<void>(std::signal(SIGPIPE, SIG_IGN)); }

void survive_file_size_limit() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }

void prepare_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number, which is this one.
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

int usable_cores() {
#ifdef __GLIBC__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void open_browser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  // In a group of its own, the browser outlives the Ctrl+C that ends the studio.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  if (posix_spawnp(&child, opener.c_str(), &files, &attributes, words.data(), environ) == 0)
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

std::filesystem::path home_folder() {
  const char* home = std::getenv("HOME");  // NOLINT(*-mt-unsafe): nothing sets it
  return home != nullptr ? home : "";
}

}  // namespace hogback::platform
