#pragma once

#include <chrono>
#include <set>
#include <string>
#include <string_view>

#include "run/time_left.h"

namespace hogback::cli {

/// Writes to standard error if it can. The work goes on where that is closed or full.
void print_aside(std::string_view text) noexcept;

/// Standard error: notes, and on a terminal a line of progress that rewrites itself. A long pass tells
/// its time left there, or in a log on lines of its own.
class Console {
 public:
  explicit Console(bool quiet);
  ~Console() { clear(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  Console(Console&&) = delete;
  Console& operator=(Console&&) = delete;

  void note(std::string_view text);
  /// For notes that every seed or every part would repeat.
  void note_once(const std::string& text) {
    if (told_.insert(text).second) note(text);
  }
  void progress(const std::string& label, double done);
  void clear() noexcept;

 private:
  bool quiet_;
  bool terminal_;
  std::string label_;  // of the line on show
  std::chrono::steady_clock::time_point shown_;
  std::string timed_;  // the label of the work that began at `began_`
  std::chrono::steady_clock::time_point began_;
  TimeLeft time_left_;
  std::set<std::string> told_;
};

}  // namespace hogback::cli
