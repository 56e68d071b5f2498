#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "core/terrain.h"
#include "disk/file.h"

namespace hogback {

/// Throws an InputError unless `path` names a format that is written, and the options apply to it.
void check_output_name(const Path& path, std::optional<Range> range, std::optional<double> simplify);

/// Writes the heights in the format that the extension names, whole or not at all. `range` fixes the
/// heights of black and white in 16 bits; without it they are the lowest and the highest. `simplify` is the
/// error allowed in a mesh, in metres.
void write_terrain(const Path& path, const Terrain& terrain, std::optional<Range> range,
                   std::vector<std::string>& notes, std::optional<double> simplify = {});

}  // namespace hogback
