#pragma once

// The runner's one way to the readers. The C++ library has its own definition, which refuses.

#include "formats/read.h"

namespace hogback {

/// Reads a file as a parameter of this type needs it; with no `type`, as a heightmap.
Terrain read_as(std::optional<ParameterType> type, const Path& file, const ReadOptions& options,
                std::vector<std::string>& notes);

}  // namespace hogback
