#pragma once

#include "codecs/samples.h"
#include "io/read_options.h"

namespace hogback {

/// The tiles of a survey in a folder, sorted. Empty for anything else, including the folder of a run.
std::vector<Path> survey_tiles(const Path& folder);

/// Tiles of one coordinate system and cell size, joined where their georeferences put them, with voids in any
/// gaps. No sample is interpolated.
class Mosaic {
 public:
  /// Finds where each lies. Throws an InputError that names a tile which does not fit.
  Mosaic(const std::vector<Path>& files, const ReadOptions& options);

  /// It reads only the tiles that the window meets.
  [[nodiscard]] Samples read(const std::optional<Window>& window) const;

 private:
  struct Tile {
    Path file;
    Window place;                 ///< in the mosaic
    std::optional<Samples> held;  ///< if it had to be read whole, and there was room to keep it
  };

  ReadOptions options_;
  std::vector<Tile> tiles_;
  Size size_;
  Samples whole_;  ///< with no values
};

}  // namespace hogback
