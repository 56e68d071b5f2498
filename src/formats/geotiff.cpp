#include "formats/geotiff.h"

#include <ogr_spatialref.h>

#include "core/text.h"
#include "formats/gdal_scope.h"
#include "formats/georeference.h"

namespace hogback {
namespace {

void describe(GDALDataset& dataset, const Grid& grid) {
  std::array<double, 6> transform = transform_of(grid);
  if (grid.georeference) {
    if (!grid.georeference->crs.empty()) dataset.SetProjection(grid.georeference->crs.c_str());
  } else {
    dataset.SetMetadataItem(kUnplacedKey, "YES");
  }
  dataset.SetGeoTransform(transform.data());
  if (grid.sea_level) dataset.SetMetadataItem(kSeaLevelKey, number_text(*grid.sea_level).c_str());
}

/// Whole strips go straight to the file, past GDAL's cache.
bool write_strips(GDALRasterBand& band, const Field& values, const Field& height) {
  int width = 0;
  int rows = 0;
  band.GetBlockSize(&width, &rows);
  std::vector<float> strip(Size{width, rows}.cells());
  for (int top = 0; top < values.height(); top += rows) {
    check_stop();
    const float* from = values.row(top);
    const float* ground = height.row(top);
    const std::size_t count = Size{width, std::min(rows, values.height() - top)}.cells();
    for (std::size_t i = 0; i < count; ++i) {
      const float value = from[i];
      strip[i] = is_void(ground[i]) ? kVoid : value;
    }
    if (band.WriteBlock(0, top / rows, strip.data()) != CE_None) return false;
  }
  return true;
}

/// The values are void where `height` is.
void write_band(const Path& path, const Grid& grid, const Field& values, const Field& height,
                std::string_view unit) {
  const GdalScope gdal;
  const CPLConfigOptionSetter no_side_files("GDAL_PAM_ENABLED", "NO", false);
  // Not compressed: eroded floats shrink by about a third, and that takes longer than making them.
  constexpr int kStripCells = 65536;
  const std::string rows =
      "BLOCKYSIZE=" + std::to_string(std::clamp(kStripCells / grid.size.width, 1, grid.size.height));
  const std::array<const char*, 3> options{"BIGTIFF=IF_SAFER", rows.c_str(), nullptr};
  GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      std::filesystem::absolute(path).c_str(), grid.size.width, grid.size.height, 1, GDT_Float32,
      options.data()));
  bool written = false;
  if (dataset) {
    describe(*dataset, grid);
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    band.SetNoDataValue(kVoid);
    if (!unit.empty()) band.SetUnitType(std::string(unit).c_str());
    written = write_strips(band, values, height);
    dataset.reset();
  }
  if (gdal.failure() || !written) fail_to_write(path, gdal.failure().value_or("GDAL gave no reason"));
}

}  // namespace

void write_geotiff(const Path& path, const Grid& grid, const Field& values, std::string_view unit) {
  write_band(path, grid, values, values, unit);
}

void write_layer_geotiff(const Path& path, const Terrain& terrain, std::string_view name,
                         const Field& values) {
  write_band(path, terrain.grid(), values, terrain.height(), layer_unit(name));
}

}  // namespace hogback
