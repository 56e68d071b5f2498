#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "core/terrain.h"
#include "formats/files.h"

namespace hogback {

/// Writes the heights in the format that the extension names, whole or not at all. `range` fixes the
/// heights of black and white in a picture; without it they are the lowest and the highest.
void write_terrain(const Path& path, const Terrain& terrain, std::optional<Range> range,
                   std::vector<std::string>& notes);

}  // namespace hogback
