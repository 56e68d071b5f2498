#pragma once

// Land that is ready to be shown or exported, from wherever it came.

#include "mesh/tile.h"
#include "recipe/recipe.h"

namespace hogback {

struct Land {
  Terrain terrain;
  Tiles tiles{};
};

/// A heightmap, a folder of tiles, or a run's folder with its layers and photos.
Land read_land(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

/// The files that read_land reads.
std::vector<Path> files_of_land(const Path& path);

}  // namespace hogback
