#pragma once

// Where long work keeps what it has finished, so that it can go on after a kill.

#include "disk/file.h"

namespace hogback {

inline constexpr std::string_view kPartsFolder = ".hogback-parts";

/// Each file in it is whole and on the disk. Several processes may add files at once.
class PartsFolder final : public Sink {
 public:
  /// The parts in `output` of the work that `fingerprint` stands for. Nothing is made or removed yet.
  PartsFolder(const Path& output, const std::string& fingerprint)
      : root_(output / kPartsFolder / fingerprint) {}

  /// Makes the folder, and removes the parts of any other work. Returns whether there were such.
  [[nodiscard]] bool open() const;
  /// Removes all parts, once the work is done.
  void close() const;

  [[nodiscard]] Path path(const Path& name) const { return root_ / name; }
  [[nodiscard]] bool has(const Path& name) const { return std::filesystem::exists(path(name)); }
  [[nodiscard]] double bytes() const;

  /// Has `write` make the file aside, and then moves it to `name`.
  void keep(const Path& name, const std::function<void(const Path&)>& write) const;

  void write(const Path& name, const Encoder& encode) const override;
  [[nodiscard]] std::optional<Path> local_path(const Path& /*name*/) const override { return std::nullopt; }

 private:
  Path root_;
};

}  // namespace hogback
