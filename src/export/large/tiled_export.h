#pragma once

// An engine's tiles from land that is too large to hold. It goes in three rounds: summarise each part, write
// each piece, and finish. All that it has done is in the folder of parts, so any process may take any step of
// a round.

#include "disk/parts_folder.h"
#include "export/large/part_surface.h"
#include "export/ownership.h"
#include "export/targets/job.h"

namespace hogback {

class TiledExport {
 public:
  /// It builds nothing yet. Throws an InputError for a target that has no tiles.
  TiledExport(LargeLand land, ExportOptions options, const PartsFolder& kept);

  /// About what its files will take, from a trial on the middle of the map.
  [[nodiscard]] double bytes() const;

  /// The layers that the summary of each of `parts_of` must have.
  [[nodiscard]] std::vector<std::string> summarised_layers() const;
  /// Builds the part and keeps its summary, unless that is there.
  void summarise(const Window& part) const;

  [[nodiscard]] std::size_t pieces() const { return pieces_.size(); }
  [[nodiscard]] bool is_written(std::size_t piece) const;
  /// Unless it is written already.
  void write(std::size_t piece) const;

  /// Writes all but the tiles into the sink, and adds the tiles to `finished`.
  std::vector<Exported> finish(const Sink& sink, FinishedFiles& finished, const Progress& progress) const;

 private:
  struct Target {
    std::string name;
    TileLayout layout;
  };
  struct Block {
    std::size_t target;
    Window tiles;
  };

  [[nodiscard]] LandSummary summary() const;
  [[nodiscard]] double least_flow() const;
  /// The files that the piece has written, or nothing unless they are all there.
  [[nodiscard]] std::optional<FileNames> files_of(std::size_t piece) const;
  Exported finish_target(std::size_t target, WholeLevel& whole, const Sink& sink, FinishedFiles& finished,
                         const Progress& progress) const;

  LargeLand land_;
  ExportOptions options_;
  const PartsFolder& kept_;
  PartSurface surface_;
  std::vector<Target> targets_;
  std::vector<Block> pieces_;
};

}  // namespace hogback
