#include "gis/geotiff.h"

#include <fmt/format.h>
#include <ogr_spatialref.h>

#include "core/text.h"
#include "gis/raster_file.h"
#include "gis/system/geotiff_dataset.h"
#include "gis/tiff_blocks.h"

namespace hogback {
namespace {

void describe(GDALDataset& dataset, const Grid& grid) {
  std::array<double, 6> transform = transform_of(grid);
  if (grid.georeference && !grid.georeference->crs.empty())
    dataset.SetProjection(grid.georeference->crs.c_str());
  dataset.SetGeoTransform(transform.data());
  for (const auto& [key, value] : metadata_of(grid)) dataset.SetMetadataItem(key.c_str(), value.c_str());
}

/// `path` is absolute, or in GDAL's file system in memory. The values are void where `height` is.
void write_band(const Path& path, const Grid& grid, const Field& values, const Field& height,
                std::string_view unit) {
  fill_geotiff(path, grid, unit, {"BIGTIFF=IF_SAFER", fmt::format("BLOCKYSIZE={}", strip_rows(grid.size))},
               [&](GDALRasterBand& band) {
                 // Whole strips go straight to the file, past GDAL's cache.
                 return for_strips(values, height, [&](int number, std::span<float> strip) {
                   return band.WriteBlock(0, number, strip.data()) == CE_None;
                 });
               });
}

void write_band(const OutputFile& file, const Grid& grid, const Field& values, const Field& height,
                std::string_view unit) {
  // GDAL takes only a path. Where the sink has one, that saves a copy.
  if (const std::optional<Path> path = file.sink.local_path(file.name))
    return write_band(std::filesystem::absolute(*path), grid, values, height, unit);
  const MemoryFile copy(file.name.filename().string());
  write_band(copy.path(), grid, values, height, unit);
  file.write(copy.bytes());
}

}  // namespace

void fill_geotiff(const Path& path, const Grid& grid, std::string_view unit,
                  const std::vector<std::string>& options, const std::function<bool(GDALRasterBand&)>& fill) {
  const GdalScope gdal;
  const CPLConfigOptionSetter no_side_files("GDAL_PAM_ENABLED", "NO", false);
  CPLStringList list;
  for (const std::string& option : options) list.AddString(option.c_str());
  GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      std::filesystem::absolute(path).c_str(), grid.size.width, grid.size.height, 1, GDT_Float32,
      list.List()));
  bool written = false;
  if (dataset) {
    describe(*dataset, grid);
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    band.SetNoDataValue(kVoid);
    if (!unit.empty()) band.SetUnitType(std::string(unit).c_str());
    written = fill(band);
    dataset.reset();
  }
  if (gdal.failure() || !written) fail_to_write(path, gdal.failure().value_or("GDAL gave no reason"));
}

void write_geotiff(const OutputFile& file, const Grid& grid, const Field& values, std::string_view unit) {
  write_band(file, grid, values, values, unit);
}

void write_layer_geotiff(const OutputFile& file, const Terrain& terrain, std::string_view name,
                         const Field& values) {
  write_band(file, terrain.grid(), values, terrain.height(), layer_unit(name));
}

}  // namespace hogback
