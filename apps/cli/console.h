#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace hogback::cli {

/// Standard error: notes, and on a terminal a line of progress that rewrites itself.
class Console {
 public:
  explicit Console(bool quiet);
  ~Console() { clear(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  Console(Console&&) = delete;
  Console& operator=(Console&&) = delete;

  void note(std::string_view text);
  void progress(const std::string& label, double done);
  void clear() noexcept;

 private:
  bool quiet_;
  bool terminal_;
  std::string label_;  // of the line on show
  std::chrono::steady_clock::time_point shown_;
};

}  // namespace hogback::cli
