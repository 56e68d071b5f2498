#pragma once

// Finds the sidecar that belongs to a file on disk.

#include "codecs/sidecar.h"
#include "io/path.h"

namespace hogback {

Path sidecar_path(const Path& picture);

/// Nothing where the picture has no sidecar, or where that file is another program's. The heights of an
/// export have theirs inside its import.json, under "heightmap".
std::optional<Sidecar> read_sidecar(const Path& picture);

/// Whether a file at the sidecar's path is another program's.
bool has_foreign_sidecar(const Path& picture);

}  // namespace hogback
