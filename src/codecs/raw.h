#pragma once

// Samples with no header (.r16, .raw, .r32), and PGM, whose header is a few words.

#include "codecs/samples.h"
#include "io/sink.h"

namespace hogback {

/// Without an encoding, .r32 holds floats and the others 16 bits, little-endian. Without a size, it is
/// square.
Samples read_raw(const InputFile& input, std::optional<Encoding> encoding, std::optional<Size> size);

/// Binary or text. GDAL reads only the first, and does not tell which value is white.
Samples read_pgm(const InputFile& input);

/// Little-endian, row after row.
void write_raw(const OutputFile& file, const Raster<std::uint16_t>& levels);
void write_raw(const OutputFile& file, const Field& values);

}  // namespace hogback
