#pragma once

#include "core/raster.h"
#include "gis/gdal_scope.h"

namespace hogback {

/// Turns a band of a picture the way up that its EXIF orientation asks for, as viewers do.
Field turned_upright(Field band, GDALDataset& picture);

/// The size that the picture then has.
Size upright_size(Size stored, GDALDataset& picture);

}  // namespace hogback
