#include "console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace hogback::cli {

Console::Console(bool quiet) : quiet_(quiet), terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::note(std::string_view text) {
  if (quiet_) return;
  clear();
  fmt::print(stderr, "note: {}\n", text);
}

void Console::progress(const std::string& label, double done) {
  const auto now = std::chrono::steady_clock::now();
  if (quiet_ || !terminal_ || (label == label_ && now - shown_ < std::chrono::milliseconds(80))) return;
  label_ = label;
  shown_ = now;
  fmt::print(stderr, "\r\033[K[{:<24}] {:3.0f}%  {}", std::string(static_cast<std::size_t>(done * 24), '#'),
             done * 100, label);
}

void Console::clear() noexcept {
  if (!label_.empty()) static_cast<void>(std::fputs("\r\033[K", stderr));
  label_.clear();
}

}  // namespace hogback::cli
