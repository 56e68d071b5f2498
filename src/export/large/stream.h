#pragma once

// Runs and exports that are written a part at a time, in bounded memory. See docs/worlds.md. Each says how
// much disk it needs before it starts.

#include "export/large/tiled_export.h"
#include "export/output.h"
#include "run/world.h"

namespace hogback {

struct StreamWatcher {
  std::function<void(const std::string& label, double done)> progress;
  std::function<void(const std::string& note)> note;

  [[nodiscard]] Progress progress_of(const std::string& label) const {
    return {nullptr, [this, label](double done) { progress(label, done); }};
  }
};

struct Streamed {
  Range heights;
  double seconds = 0;  ///< in passes, in this run
  std::vector<Exported> exported{};
};

/// Writes the run's folder. A later call goes on from the parts that an interrupted one has finished.
Streamed stream_output(const Recipe& recipe, const ExportOptions& exports, World& world, const Path& folder,
                       const StreamWatcher& watcher);

/// The same for export_land. `stamp` stands for the land.
std::vector<Exported> stream_exports(const LargeLand& land, std::uint64_t stamp, const ExportOptions& exports,
                                     const Path& folder, const std::vector<Path>& inputs,
                                     const StreamWatcher& watcher);

/// The last step of that, for whoever has taken the others.
std::vector<Exported> finish_exports(const TiledExport& tiles, const Staging& staging,
                                     const std::vector<Path>& inputs, const Progress& progress);

/// Writes the heights as one tiled GeoTIFF, whole or not at all.
void stream_geotiff(const LargeLand& land, const Path& path, const StreamWatcher& watcher);

}  // namespace hogback
