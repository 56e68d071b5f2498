#pragma once

// Land that is ready to be shown or exported, from wherever it came.

#include "mesh/tile.h"
#include "recipe/recipe.h"
#include "run/large_land.h"

namespace hogback {

struct Land {
  Terrain terrain;
  Tiles tiles{};
};

/// A heightmap, a folder of tiles, or a run's folder with its layers and photos.
Land read_land(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

/// The same to be read by windows, or nothing where its format does not allow that. `note` hears the notes on
/// each window, so it may hear one many times.
std::optional<LargeLand> open_land(const Path& path, const ReadOptions& options,
                                   const std::function<void(const std::string&)>& note);

/// The files that read_land reads.
std::vector<Path> files_of_land(const Path& path);

}  // namespace hogback
