#pragma once

#include "gis/system/gdal_scope.h"

namespace hogback {

/// Opens a file of heights with the drivers that suit it. Of a netCDF file with several grids, it opens that
/// of the heights, or throws an InputError. Null where no driver knows the file. It needs a GdalScope.
GDALDatasetUniquePtr open_survey(const std::string& source);

/// What the file, its coordinate system or a .prj beside it states about the heights in its first band.
VerticalAxis vertical_axis_of(GDALDataset& survey, const std::string& source,
                              std::vector<std::string>& notes);

}  // namespace hogback
