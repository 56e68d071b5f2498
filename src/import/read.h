#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/terrain.h"
#include "io/path.h"
#include "io/read_options.h"

namespace hogback {

/// Reads a heightmap in metres. What had to be assumed is added to `notes`. Notes and errors name the file.
Terrain read_terrain(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

/// Reads a file as a layer, into the result's `height`. A picture with no scale runs from 0 to 1.
Terrain read_layer_file(const Path& path, const ReadOptions& options, std::vector<std::string>& notes);

}  // namespace hogback
