#pragma once

// What a picture or a raw file cannot say of itself is kept beside it, as in NAME.png.json. See
// docs/files.md.

#include <optional>

#include "core/grid.h"
#include "core/parameter.h"
#include "formats/files.h"

namespace hogback {

struct Sidecar {
  Grid grid;
  Range range;  ///< the heights of black and white, or of 0 and 1 in floats
  bool south_first = false;
};

Path sidecar_path(const Path& picture);

/// Nothing where the picture has no sidecar, or where that file is another program's. The heights of an
/// export have theirs inside its import.json, under "heightmap".
std::optional<Sidecar> read_sidecar(const Path& picture);

/// Whether a file at the sidecar's path is another program's.
bool has_foreign_sidecar(const Path& picture);

std::string sidecar_text(const Sidecar& sidecar);

/// Stands in while a picture and its sidecar are replaced, so that a kill cannot pair one with the other's
/// forerunner. Reading it fails.
std::string incomplete_sidecar_text();

}  // namespace hogback
