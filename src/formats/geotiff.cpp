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

}  // namespace

void write_geotiff(const Path& path, const Grid& grid, const Field& values, std::string_view unit) {
  const GdalScope gdal;
  const CPLConfigOptionSetter no_side_files("GDAL_PAM_ENABLED", "NO", false);
  // Not compressed: eroded floats shrink by about a third, and that takes longer than making them.
  static constexpr std::array<const char*, 2> kOptions{"BIGTIFF=IF_SAFER", nullptr};
  const auto [width, height] = grid.size;
  GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      std::filesystem::absolute(path).c_str(), width, height, 1, GDT_Float32, kOptions.data()));
  if (dataset) {
    describe(*dataset, grid);
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    band.SetNoDataValue(kVoid);
    if (!unit.empty()) band.SetUnitType(std::string(unit).c_str());
    auto* data = const_cast<float*>(values.data());  // NOLINT(*-const-cast): one call both reads and writes
    if (band.RasterIO(GF_Write, 0, 0, width, height, data, width, height, GDT_Float32, 0, 0) == CE_None)
      dataset.reset();
  }
  if (gdal.failure()) fail_to_write(path, *gdal.failure());
}

void write_layer_geotiff(const Path& path, const Terrain& terrain, std::string_view name,
                         const Field& values) {
  const Field& height = terrain.height();
  write_geotiff(
      path, terrain.grid(),
      map_cells(terrain.size(), [&](std::size_t i) { return is_void(height[i]) ? kVoid : values[i]; }),
      layer_unit(name));
}

}  // namespace hogback
