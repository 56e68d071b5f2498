#pragma once

#include "formats/files.h"
#include "render/drawing.h"

namespace hogback {

void write_drawing_png(const Path& path, const Drawing& drawing);

/// Each layer is a named group, text stays text, and backdrops are embedded as JPEG.
void write_drawing_svg(const Path& path, const Drawing& drawing);

}  // namespace hogback
