#pragma once

#include "codecs/samples.h"
#include "io/sink.h"

namespace hogback {

/// The red channel, or else the grey, the depth or the first that there is.
Samples read_exr(const InputFile& input);

/// The values in each of R, G and B, as 32-bit floats.
void write_exr(const OutputFile& file, const Field& values);

}  // namespace hogback
