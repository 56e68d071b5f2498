#include "gis/system/open_survey.h"

#include <fmt/ranges.h>

#include <cstring>

#include "gis/georeference.h"
#include "gis/raster_file.h"
#include "gis/sources.h"
#include "io/file_kinds.h"
#include "io/text_file.h"

namespace hogback {
namespace {

GDALDatasetUniquePtr open_with(const std::string& source, std::vector<const char*> drivers) {
  drivers.push_back(nullptr);
  return GDALDatasetUniquePtr(GDALDataset::Open(source.c_str(), GDAL_OF_RASTER, drivers.data()));
}

GDALDatasetUniquePtr open_variable_of_heights(GDALDataset& file) {
  const CPLStringList grids(CSLDuplicate(file.GetMetadata("SUBDATASETS")));
  std::vector<std::string> variables;
  for (int n = 1; const char* grid = grids.FetchNameValue(fmt::format("SUBDATASET_{}_NAME", n).c_str());
       ++n) {
    const std::string& variable = variables.emplace_back(std::strrchr(grid, ':') + 1);
    // GDAL numbers the variables that it writes.
    const std::string name = lower_case(variable.substr(0, variable.find_last_not_of("0123456789") + 1));
    if (is_among(name, {"elevation", "elev", "height", "z", "altitude", "dem", "dtm", "topo", "topography"}))
      return open_with(grid, {"netCDF"});
  }
  throw InputError(fmt::format("none of its grids ({}) is named as heights; take one out with gdal_translate",
                               fmt::join(variables, ", ")));
}

}  // namespace

GDALDatasetUniquePtr open_survey(const std::string& source) {
  std::vector<const char*> drivers{"GTiff", "PNG",     "JPEG",     "BMP",      "GIF",     "BIGGIF", "WEBP",
                                   "PNM",   "SRTMHGT", "HFA",      "DTED",     "USGSDEM", "netCDF", "GSAG",
                                   "GSBG",  "GS7BG",   "Terragen", "Leveller", "BT",      "HF2"};
  // The rest go by the name, because they would claim any file with a header beside it, or any table of
  // numbers.
  if (is_headed_name(source)) drivers.insert(drivers.end(), {"ENVI", "EHdr", "SAGA", "RST"});
  if (is_among(extension_of(source), {".xyz", ".csv", ".txt"})) drivers.push_back("XYZ");
  GDALDatasetUniquePtr file = open_with(source, drivers);
  const bool several =
      file && file->GetRasterCount() == 0 && std::string_view(file->GetDriverName()) == "netCDF";
  return several ? open_variable_of_heights(*file) : std::move(file);
}

VerticalAxis vertical_axis_of(GDALDataset& survey, const std::string& source,
                              std::vector<std::string>& notes) {
  GDALRasterBand& band = *survey.GetRasterBand(1);
  const OGRSpatialReference* crs = survey.GetSpatialRef();
  VerticalAxis axis = crs != nullptr ? vertical_axis_of(*crs) : VerticalAxis();
  if (!axis.metres && is_headed_name(source))
    axis = vertical_axis_in_prj(as_utf8(source_bytes(Path(source).replace_extension(".prj"), 65536)));
  const char* positive = band.GetMetadataItem("positive");  // of netCDF's CF conventions
  if (positive != nullptr && lower_case(positive) == "down") axis.points_down = true;

  take_height_unit(band.GetUnitType(), axis, notes);
  return axis;
}

}  // namespace hogback
