#include "gis/painting.h"

#include <fmt/format.h>
#include <gdal_priv.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/statistics.h"
#include "gis/gdal_scope.h"
#include "gis/orientation.h"

namespace hogback {
namespace {

/// From 0 to 1. A band with a palette gives that palette's `channel`, of which 3 is the opacity.
Field read_paint(GDALRasterBand& band, std::size_t channel, const GdalScope& gdal) {
  Field values({band.GetXSize(), band.GetYSize()});
  if (band.RasterIO(GF_Read, 0, 0, values.width(), values.height(), values.data(), values.width(),
                    values.height(), GDT_Float32, 0, 0) != CE_None) {
    fail_as_damaged(gdal.failure().value_or("unreadable"));
  }
  if (const GDALColorTable* palette = band.GetColorTable()) {
    return map_cells(values.size(), [&](std::size_t i) {
      const GDALColorEntry* entry = palette->GetColorEntry(static_cast<int>(values[i]));
      if (entry == nullptr) fail_as_damaged("a pixel is not in its palette");
      return static_cast<float>(std::array{entry->c1, entry->c2, entry->c3, entry->c4}[channel]) / 255;
    });
  }
  for_cells(values.cells(),
            [&](std::size_t i) { values[i] = values[i] > 0 ? std::min(values[i], 1e18F) : 0; });
  const float white = white_of(band).value_or(std::max(statistics(values).max, 1.0F));
  for_cells(values.cells(), [&](std::size_t i) { values[i] = std::min(values[i] / white, 1.0F); });
  return values;
}

Field read_opacity(GDALDataset& dataset, const GdalScope& gdal) {
  GDALRasterBand& first = *dataset.GetRasterBand(1);
  GDALRasterBand& last = *dataset.GetRasterBand(dataset.GetRasterCount());
  if (first.GetColorTable() != nullptr) return read_paint(first, 3, gdal);
  return read_paint(last.GetColorInterpretation() == GCI_AlphaBand ? last : *first.GetMaskBand(), 3, gdal);
}

}  // namespace

Terrain read_painting(const Path& path, std::optional<double> cell) {
  require_file(path);
  return blaming(path.string(), [&] {
    const GdalScope gdal;
    const GDALDatasetUniquePtr dataset = open_picture(path);
    const Size size = checked_size(dataset->GetRasterXSize(), dataset->GetRasterYSize());
    require_memory(24.0 * static_cast<double>(size.cells()),
                   fmt::format("reading {} x {} pixels", size.width, size.height));
    Terrain painting({upright_size(size, *dataset), cell.value_or(100), cell.value_or(100)},
                     turned_upright(read_opacity(*dataset, gdal), *dataset));
    for (std::size_t channel = 0; channel < kColour.size(); ++channel) {
      const int band = dataset->GetRasterCount() >= 3 ? static_cast<int>(channel) + 1 : 1;
      painting.set(kColour[channel],
                   turned_upright(read_paint(*dataset->GetRasterBand(band), channel, gdal), *dataset));
    }
    return painting;
  });
}

}  // namespace hogback
