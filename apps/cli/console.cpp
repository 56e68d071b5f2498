#include "console.h"

#include <fmt/format.h>

#include <cstdio>

#include "platform/process.h"

namespace hogback::cli {

void print_aside(std::string_view text) noexcept {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

Console::Console(bool quiet) : quiet_(quiet), terminal_(platform::stderr_is_terminal()) {}

void Console::note(std::string_view text) {
  if (quiet_) return;
  clear();
  print_aside(fmt::format("note: {}\n", text));
}

void Console::progress(const std::string& label, double done) {
  const auto now = std::chrono::steady_clock::now();
  if (quiet_) return;
  if (label != timed_) {
    timed_ = label;
    began_ = now;
    time_left_ = {};
  }
  const double seconds = std::chrono::duration<double>(now - began_).count();
  if (!terminal_) {
    if (const auto left = time_left_.for_log(seconds, done))
      print_aside(fmt::format("{}: {:.0f}% done, {}\n", label, done * 100, *left));
    return;
  }
  if (label == label_ && now - shown_ < std::chrono::milliseconds(80)) return;
  const auto left = TimeLeft::estimate(seconds, done);
  label_ = label;
  shown_ = now;
  print_aside(fmt::format("\r\033[K[{:<24}] {:3.0f}%  {}{}",
                          std::string(static_cast<std::size_t>(done * 24), '#'), done * 100, label,
                          left ? ", " + *left : ""));
}

void Console::clear() noexcept {
  if (!label_.empty()) print_aside("\r\033[K");
  label_.clear();
}

}  // namespace hogback::cli
