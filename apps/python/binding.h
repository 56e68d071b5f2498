#pragma once

// What the files of the Python module share.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <mutex>

#include "run/runner.h"

namespace hogback {

namespace nb = nanobind;

using Corners = std::array<std::int64_t, 4>;  // x, y, width and height
using Unlocked = nb::call_guard<nb::gil_scoped_release>;

class Watch {
 public:
  using Reports = std::vector<std::pair<std::string, double>>;

  void report(const std::string& pass, double done) {
    const std::scoped_lock lock(mutex_);
    if (!reports_.empty() && reports_.back().first == pass) reports_.pop_back();
    reports_.emplace_back(pass, done);
  }

  /// The latest of each pass, since the last call.
  Reports take_reports() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(reports_, {});
  }

  std::atomic<bool> stop = false;
  std::vector<std::string> notes;  ///< to be read when the work has ended

 private:
  std::mutex mutex_;
  Reports reports_;
};

inline Watcher watcher_for(Watch& watch) {
  return {.stop = &watch.stop,
          .progress = [&](const Step& step, double done) { watch.report(step.id, done); },
          .note = [&](const std::string& note) { watch.notes.push_back(note); }};
}

inline Window window_within(const Grid& grid, const Corners& corners) {
  const Window window = checked_window(corners[0], corners[1], corners[2], corners[3]);
  static_cast<void>(grid.part(window));
  return window;
}

void define_world(nb::module_& module);

}  // namespace hogback
