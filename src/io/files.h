#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/terrain.h"
#include "io/path.h"
#include "io/read_options.h"

namespace hogback {

/// What a file is needed as, which decides how it is read.
enum class FileRole {
  heightmap,  ///< heights in metres
  layer,      ///< values of any kind, in the result's `height`; a picture with no scale runs from 0 to 1
  run,        ///< a run's folder with all its layers, or else a heightmap
  photo,      ///< colour in linear light, in the layers of kColour
  painting,   ///< sRGB pixel for pixel in those layers, with the opacity in `height`
};

/// The runner's only way to the files that a recipe names. Any thread may use it.
class Files {
 public:
  Files() = default;
  virtual ~Files() = default;
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  Files(Files&&) = delete;
  Files& operator=(Files&&) = delete;

  /// Throws an InputError that names the file. Whatever had to be assumed is added to `notes`.
  virtual Terrain read(const Path& file, FileRole role, const ReadOptions& options,
                       std::vector<std::string>& notes) const = 0;

  /// The grid of a heightmap of which a window can be read alone. Nothing for any other file, and it reads no
  /// more than it must to tell.
  [[nodiscard]] virtual std::optional<Grid> grid_of_survey(const Path& /*file*/,
                                                           const ReadOptions& /*options*/) const {
    return std::nullopt;
  }

  /// A number that changes whenever the file or one of its sidecars does. It never throws for a missing file.
  [[nodiscard]] virtual std::uint64_t stamp(const Path& file) const = 0;
};

}  // namespace hogback
