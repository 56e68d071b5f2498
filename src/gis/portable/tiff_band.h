#pragma once

#include "core/raster.h"
#include "gis/portable/tiff_file.h"

namespace hogback {

/// A window of one band of the TIFF's current directory. A block that the file leaves out is `absent`. Throws
/// an InputError where it cannot be read.
Field read_tiff_band(const TiffFile& tiff, int band, const Window& window, float absent);

}  // namespace hogback
