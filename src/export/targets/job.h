#pragma once

// What a target's writer is given, and what it reports. A new target is one file here and a row in
// exports.cpp.

#include <mutex>
#include <variant>

#include "codecs/sidecar.h"
#include "export/exports.h"

namespace hogback {

/// The format of import.json.
inline constexpr int kImportFormat = 1;

class ExportJob {
 public:
  using Fact =
      std::variant<bool, std::int64_t, double, std::string, std::vector<double>, std::vector<std::string>>;

  ExportJob(std::string name, DerivedLand& source, const ExportOptions& asked, const Sink& sink,
            const Progress& watcher)
      : target(std::move(name)), land(source), options(asked), progress(watcher), sink_(sink) {}

  /// A file of the target's folder, which is thereby listed. Any thread may call it.
  OutputFile file(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    files_.insert(name);
    return {sink_, Path(target) / name};
  }

  [[nodiscard]] const FileNames& files() const { return files_; }

  /// Adds to import.json. A key such as "tiles/0/file" goes into lists and objects.
  void state(std::string key, Fact fact) { facts.emplace_back(std::move(key), std::move(fact)); }

  /// Adds a line to import.txt.
  void say(std::string_view line) { (advice += line) += '\n'; }

  /// Adds a line that names a field of the consumer's, and what to type there.
  void field(std::string_view label, std::string_view value) {
    constexpr std::size_t kColumn = 26;
    (advice += "  ").append(label).append(kColumn - std::min(label.size(), kColumn - 1), ' ');
    say(value);
  }

  const std::string target;
  DerivedLand& land;
  const ExportOptions& options;
  const Progress& progress;

  std::vector<std::pair<std::string, Fact>> facts;
  std::string advice;
  std::vector<std::string> warnings;
  std::optional<Sidecar> heightmap;  ///< the scale of each file of heights, so that Hogback can read it back

 private:
  const Sink& sink_;
  std::mutex mutex_;
  FileNames files_;
};

void export_unreal(ExportJob& job);
void export_unity(ExportJob& job);
void export_godot(ExportJob& job);
void export_gltf(ExportJob& job);
void export_gis(ExportJob& job);
void export_map(ExportJob& job);

}  // namespace hogback
