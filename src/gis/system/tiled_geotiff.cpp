#include "gis/tiled_geotiff.h"

#include <fmt/format.h>

#include "gis/system/geotiff_dataset.h"
#include "gis/tiff_blocks.h"

namespace hogback {
namespace {

/// The overviews of a part that are still whole blocks, and so are written once.
constexpr int kPartOverviews = 3;
static_assert(kPartSide == kBlockSide << kPartOverviews);

void fill_tiles(const Path& path, const Grid& grid, std::string_view layer, Packing packing,
                const std::function<bool(GDALRasterBand&)>& fill) {
  std::vector<std::string> options{"TILED=YES", "BIGTIFF=IF_SAFER",
                                   fmt::format("NUM_THREADS={}", thread_count())};
  if (packing == Packing::quick) {
    options.insert(options.end(), {"COMPRESS=ZSTD", "ZSTD_LEVEL=1", "PREDICTOR=2"});
  } else {
    options.insert(options.end(), {"COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=3"});
  }
  fill_geotiff(path, grid, layer_unit(layer), options, fill);
}

bool write_window(GDALRasterBand& band, int x, int y, const Field& values) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): one function of GDAL's both reads and writes
  return band.RasterIO(GF_Write, x, y, values.width(), values.height(), const_cast<float*>(values.data()),
                       values.width(), values.height(), GDT_Float32, 0, 0, nullptr) == CE_None;
}

}  // namespace

void write_tiled_geotiff(const Path& path, const Grid& grid, std::string_view layer,
                         const std::function<Field(const Window&)>& part) {
  const bool blend = layer_kind(layer) != LayerKind::categorical;
  fill_tiles(path, grid, layer, Packing::usual, [&](GDALRasterBand& band) {
    const CPLConfigOptionSetter blocks("GDAL_TIFF_OVR_BLOCKSIZE", std::to_string(kBlockSide).c_str(), false);
    std::vector<int> factors;
    for (int factor = 2; grid.size.longer_side() > kBlockSide * factor / 2; factor *= 2)
      factors.push_back(factor);
    const auto levels = static_cast<int>(factors.size());
    if (levels > 0 && GDALBuildOverviews(band.GetDataset(), "NONE", levels, factors.data(), 0, nullptr,
                                         nullptr, nullptr) != CE_None)
      return false;
    for (const Window& window : parts_of(grid.size)) {
      check_cancelled();
      Field values = part(window);
      if (!write_window(band, window.x, window.y, values) || band.FlushCache() != CE_None) return false;
      for (int level = 1; level <= std::min(levels, kPartOverviews); ++level) {
        values = halved(values, blend);
        GDALRasterBand& overview = *band.GetOverview(level - 1);
        if (!write_window(overview, window.x >> level, window.y >> level, values) ||
            overview.FlushCache() != CE_None)
          return false;
      }
    }
    for (int level = kPartOverviews; level < levels; ++level) {
      GDALRasterBandH coarser = band.GetOverview(level);
      if (GDALRegenerateOverviews(band.GetOverview(level - 1), 1, &coarser, blend ? "AVERAGE" : "NEAREST",
                                  nullptr, nullptr) != CE_None)
        return false;
    }
    return true;
  });
}

void write_geotiff_part(const Path& path, const Grid& grid, std::string_view layer, const Field& values,
                        Packing packing) {
  fill_tiles(path, grid, layer, packing,
             [&](GDALRasterBand& band) { return write_window(band, 0, 0, values); });
}

Field read_geotiff_part(const Path& path, Size size) {
  const GdalScope gdal;
  static constexpr std::array<const char*, 2> kDrivers{"GTiff", nullptr};
  const std::string threads = fmt::format("NUM_THREADS={}", thread_count());
  const std::array<const char*, 3> options{"OVERVIEW_LEVEL=NONE", threads.c_str(), nullptr};
  const GDALDatasetUniquePtr dataset(GDALDataset::Open(std::filesystem::absolute(path).c_str(),
                                                       GDAL_OF_RASTER, kDrivers.data(), options.data()));
  Field values(size);
  if (!dataset || Size{dataset->GetRasterXSize(), dataset->GetRasterYSize()} != size ||
      dataset->RasterIO(GF_Read, 0, 0, size.width, size.height, values.data(), size.width, size.height,
                        GDT_Float32, 1, nullptr, 0, 0, 0, nullptr) != CE_None ||
      gdal.failure())
    throw std::runtime_error(fmt::format("{} is damaged", path.string()));
  return values;
}

}  // namespace hogback
