#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/terrain.h"
#include "import/mosaic.h"
#include "io/path.h"
#include "io/read_options.h"

namespace hogback {

/// Reads a heightmap in metres. What had to be assumed is added to `notes`. Notes and errors name the file.
Terrain read_terrain(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

/// Reads a file as a layer, into the result's `height`. A picture with no scale runs from 0 to 1.
Terrain read_layer_file(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

/// A heightmap of which any window can be read without the rest: a mosaic, or a survey with north up.
class Survey {
 public:
  /// Nothing for any other file, of which it reads no samples.
  static std::optional<Survey> open(const Path& path, const ReadOptions& options);

  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// As read_terrain, but the window may be all void.
  [[nodiscard]] Terrain read(const Window& window, std::vector<std::string>& notes) const;

 private:
  Survey(Path path, ReadOptions options, std::optional<Mosaic> mosaic);

  Path path_;
  ReadOptions options_;
  std::optional<Mosaic> mosaic_;
  Grid grid_;
};

}  // namespace hogback
