#pragma once

// Esri's ASCII grid, .asc. GDAL's reader takes a mistyped or missing number for a height, and knows no
// UTF-16, so the text is read here.

#include "codecs/samples.h"
#include "io/sink.h"

namespace hogback {

/// Whether a file that starts with these bytes is such a grid.
bool starts_ascii_grid(std::string start);

/// `text` is UTF-8. The result has no coordinate system, which is in another file.
Samples parse_ascii_grid(std::string_view text);

/// Throws an InputError for a rotated grid.
void write_ascii_grid(const OutputFile& file, const Grid& grid, const Field& height);

}  // namespace hogback
