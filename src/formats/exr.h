#pragma once

#include "formats/samples.h"

namespace hogback {

/// The red channel, or else the grey, the depth or the first that there is.
Samples read_exr(const Path& path);

/// The values in each of R, G and B, as 32-bit floats.
void write_exr(const Path& path, const Field& values);

}  // namespace hogback
