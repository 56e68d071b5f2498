#pragma once

// What a target's writer is given, and what it reports. A new target is one file here and a row in
// exports.cpp.

#include <mutex>
#include <variant>

#include "codecs/sidecar.h"
#include "export/exports.h"
#include "export/large/piece.h"
#include "export/targets/frame.h"

namespace hogback {

/// The format of import.json.
inline constexpr int kImportFormat = 1;

class ExportJob {
 public:
  using Fact =
      std::variant<bool, std::int64_t, double, std::string, std::vector<double>, std::vector<std::string>>;

  ExportJob(std::string name, DerivedLand& source, const ExportOptions& asked, const Sink& sink,
            const Progress& watcher, const Piece* only = nullptr)
      : target(std::move(name)), land(source), options(asked), progress(watcher), piece(only), sink_(sink) {}

  /// Of all the land that is exported.
  [[nodiscard]] const Grid& grid() const { return piece != nullptr ? piece->map : land.original().grid(); }

  /// Whether it is to write the files that stand once for all tiles.
  [[nodiscard]] bool writes_shared_files() const { return piece == nullptr || piece->whole != nullptr; }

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
  const Piece* const piece;  ///< null where the land is whole

  std::vector<std::pair<std::string, Fact>> facts;
  std::string advice;
  std::vector<std::string> warnings;
  std::optional<Sidecar> heightmap;  ///< the scale of each file of heights, so that Hogback can read it back

 private:
  const Sink& sink_;
  std::mutex mutex_;
  FileNames files_;
};

/// Has the job's target write its files.
void run_export(ExportJob& job);

/// Writes import.txt and import.json.
Exported finish_export(ExportJob& job);

/// How the target cuts this land into files, or nothing if it cannot be written in tiles.
std::optional<TileLayout> tile_layout(std::string_view target, const Grid& grid,
                                      const ExportOptions& options);

TileLayout unreal_layout(const Grid& grid, const ExportOptions& options);
TileLayout unity_layout(const Grid& grid, const ExportOptions& options);

void export_unreal(ExportJob& job);
void export_unity(ExportJob& job);
void export_godot(ExportJob& job);
void export_gltf(ExportJob& job);
void export_gis(ExportJob& job);
void export_map(ExportJob& job);

}  // namespace hogback
