#pragma once

#include "core/parameter.h"
#include "formats/files.h"
#include "render/picture.h"

namespace hogback {

void write_picture(const Path& path, const Picture& picture);

/// Writes 16-bit grey with `range` as black and white, and transparent voids.
/// Returns how many heights lay outside the range and were clamped.
std::size_t write_height_png(const Path& path, const Field& height, Range range);

}  // namespace hogback
