#include "gis/photo.h"

#include "core/error.h"
#include "core/srgb.h"
#include "gis/gdal_scope.h"
#include "gis/orientation.h"

namespace hogback {
namespace {

/// Larger photos are averaged down as they are read; no picture shows more.
constexpr int kLargestSide = 2048;

/// The light of each stored value of a channel. Empty for floats, which are light already.
std::vector<float> light_table(GDALRasterBand& band, std::size_t channel) {
  std::vector<float> table;
  if (const GDALColorTable* palette = band.GetColorTable()) {
    for (int n = 0; n < palette->GetColorEntryCount(); ++n) {
      const GDALColorEntry& entry = *palette->GetColorEntry(n);
      table.push_back(linear_from_srgb(std::array{entry.c1, entry.c2, entry.c3}[channel] / 255.0));
    }
  } else if (const std::optional<float> white = white_of(band)) {
    for (int n = 0; n <= static_cast<int>(*white); ++n) table.push_back(linear_from_srgb(n / double{*white}));
  }
  return table;
}

}  // namespace

Terrain read_photo(const Path& path) {
  require_file(path);
  return blaming(path.string(), [&] {
    const GdalScope gdal;
    const GDALDatasetUniquePtr dataset = open_picture(path);
    const Grid stored{checked_size(dataset->GetRasterXSize(), dataset->GetRasterYSize())};
    const Size size = stored.size_for(std::min(stored.size.longer_side(), kLargestSide));
    const Size upright = upright_size(size, *dataset);
    Terrain photo({upright}, Field(upright, 0.0F));
    for (std::size_t channel = 0; channel < kColour.size(); ++channel) {
      GDALRasterBand& band =
          *dataset->GetRasterBand(dataset->GetRasterCount() >= 3 ? static_cast<int>(channel) + 1 : 1);
      GDALRasterIOExtraArg extra;
      INIT_RASTERIO_EXTRA_ARG(extra);
      extra.eResampleAlg = band.GetColorTable() != nullptr ? GRIORA_NearestNeighbour : GRIORA_Average;
      Field values(size);
      if (band.RasterIO(GF_Read, 0, 0, stored.size.width, stored.size.height, values.data(), size.width,
                        size.height, GDT_Float32, 0, 0, &extra) != CE_None) {
        fail_as_damaged(gdal.failure().value_or("unreadable"));
      }
      const std::vector<float> table = light_table(band, channel);
      for_cells(size.cells(), [&](std::size_t i) {
        const float value = values[i] > 0 ? values[i] : 0;
        values[i] = table.empty() ? std::min(value, 1.0F)
                                  : table[std::min<std::size_t>(std::lround(value), table.size() - 1)];
      });
      photo.set(kColour[channel], turned_upright(std::move(values), *dataset));
    }
    return photo;
  });
}

}  // namespace hogback
