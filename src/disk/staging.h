#pragma once

// Files are written aside, and moved into place only when whole.

#include <mutex>

#include "disk/file.h"
#include "platform/file_system.h"

namespace hogback {

/// Throws unless a file can be moved to `path`, in folders that exist or can be made.
void check_destination(const Path& path);

/// A hidden folder for files that are not whole yet. It is removed with whatever is left in it, as are the
/// empty folders that were made for it. While it lives, it holds a lock on `folder`, so that two runs cannot
/// mix their results.
class Staging final : public Sink {
 public:
  explicit Staging(Path folder);
  ~Staging() override;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  Staging(Staging&&) = delete;
  Staging& operator=(Staging&&) = delete;

  [[nodiscard]] const Path& folder() const { return folder_; }

  /// Where the file that is to become `folder / name` lies until it is published.
  [[nodiscard]] Path path_for(const Path& name) const;

  /// The file that is to become `folder / name`.
  [[nodiscard]] OutputFile file(const Path& name) const { return {*this, name}; }

  void write(const Path& name, const Encoder& encode) const override;
  [[nodiscard]] std::optional<Path> local_path(const Path& name) const override { return path_for(name); }

  /// Does all that `publish` could fail at, so that a failure comes before the first of several moves.
  void prepare(const Path& name) const;

  /// Moves the file into place, in one atomic step.
  void publish(const Path& name) const;

  /// A lock to hold over moves that belong together, so that an interrupt cannot come between them.
  [[nodiscard]] static std::unique_lock<std::recursive_mutex> moving();

  /// For a process that is about to end: removes what every thread has staged, and blocks them for good.
  static void abandon_all();

 private:
  void remove() const;

  Path folder_;
  Path aside_;
  Path existing_;  // the nearest folder that was there before
  std::optional<platform::FolderLock> lock_;
};

}  // namespace hogback
