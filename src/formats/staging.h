#pragma once

// Files are written aside, and moved into place only when whole.

#include <mutex>

#include "formats/files.h"

namespace hogback {

/// Throws unless a file can be moved to `path`, in folders that exist or can be made.
void check_destination(const Path& path);

/// A hidden folder for files that are not whole yet. It is removed with whatever is left in it, as are the
/// empty folders that were made for it. While it lives, it holds a lock on `folder`, so that two runs cannot
/// mix their results.
class Staging {
 public:
  explicit Staging(Path folder);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  Staging(Staging&&) = delete;
  Staging& operator=(Staging&&) = delete;

  [[nodiscard]] const Path& folder() const { return folder_; }

  /// Where to write the file that is to become `folder / name`.
  [[nodiscard]] Path path_for(const Path& name) const;

  /// Does all that `publish` could fail at, so that a failure comes before the first of several moves.
  void prepare(const Path& name) const;

  /// Moves it into place, in one step.
  void publish(const Path& name) const;

  /// Hold this over moves that belong together. `abandon_all` waits for it.
  [[nodiscard]] static std::unique_lock<std::recursive_mutex> moving();

  /// For a process that is about to end: removes what every thread has staged, and blocks them for good.
  static void abandon_all();

 private:
  void remove() const;

  Path folder_;
  Path aside_;
  Path existing_;  // the nearest folder that was there before
  int lock_ = -1;
};

}  // namespace hogback
