#pragma once

// Where written files go. Codecs and exports write only to a Sink, and do not know what is behind it.

#include <functional>
#include <optional>
#include <ostream>
#include <string_view>

#include "io/path.h"

namespace hogback {

/// Puts a file's bytes into a stream. The stream can seek, and throws when a write fails.
using Encoder = std::function<void(std::ostream&)>;

/// A place that takes named files, such as a folder on disk. Several threads may write different files at
/// once.
class Sink {
 public:
  Sink() = default;
  virtual ~Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  Sink(Sink&&) = delete;
  Sink& operator=(Sink&&) = delete;

  /// Stores what `encode` writes as the file `name`, or throws.
  virtual void write(const Path& name, const Encoder& encode) const = 0;

  /// Where on disk the file may be written in place of calling `write`, for a library that takes only paths.
  /// Nothing where the sink is not on disk.
  [[nodiscard]] virtual std::optional<Path> local_path(const Path& name) const = 0;
};

/// One file of a sink, not yet written.
struct OutputFile {
  const Sink& sink;
  Path name;

  void write(const Encoder& encode) const { sink.write(name, encode); }
  void write(std::string_view bytes) const {
    write([bytes](std::ostream& out) { out << bytes; });
  }
};

}  // namespace hogback
