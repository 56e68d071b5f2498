#pragma once

// Samples with no header (.r16, .raw, .r32), and PGM, whose header is a few words.

#include "formats/samples.h"

namespace hogback {

/// Without an encoding, .r32 holds floats and the others 16 bits, little-endian. Without a size, it is
/// square.
Samples read_raw(const Path& path, std::optional<Encoding> encoding, std::optional<Size> size);

/// Binary or text. GDAL reads only the first, and does not tell which value is white.
Samples read_pgm(const Path& path);

/// Little-endian, row after row.
void write_raw(const Path& path, const Raster<std::uint16_t>& levels);
void write_raw(const Path& path, const Field& values);

}  // namespace hogback
