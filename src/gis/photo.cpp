#include "gis/photo.h"

#include "core/error.h"
#include "core/srgb.h"
#include "disk/file.h"
#include "gis/raster_file.h"

namespace hogback {
namespace {

/// Larger photos are averaged down as they are read; no picture shows more.
constexpr int kLargestSide = 2048;

/// The light of each stored value of a channel. Empty for floats, which are light already.
std::vector<float> light_table(const RasterHeader& header, std::size_t channel) {
  std::vector<float> table;
  if (!header.palette.empty()) {
    for (const PaletteEntry& entry : header.palette)
      table.push_back(linear_from_srgb(entry[channel] / 255.0));
  } else if (const std::optional<float> white = header.white) {
    for (int n = 0; n <= static_cast<int>(*white); ++n) table.push_back(linear_from_srgb(n / double{*white}));
  }
  return table;
}

}  // namespace

Terrain read_photo(const Path& path) {
  require_file(path);
  return blaming(path.string(), [&] {
    const std::unique_ptr<RasterFile> file = open_picture(path);
    const RasterHeader& header = file->header();
    const Grid stored{checked_size(header.size.width, header.size.height)};
    const Size size = stored.size_for(std::min(stored.size.longer_side(), kLargestSide));
    const Size upright = file->upright(size);
    Terrain photo({upright}, Field(upright, 0.0F));
    for (std::size_t channel = 0; channel < kColour.size(); ++channel) {
      Field values = file->read_shrunk(header.bands >= 3 ? static_cast<int>(channel) : 0, size);
      const std::vector<float> table = light_table(header, channel);
      for_cells(size.cells(), [&](std::size_t i) {
        const float value = values[i] > 0 ? values[i] : 0;
        values[i] = table.empty() ? std::min(value, 1.0F)
                                  : table[std::min<std::size_t>(std::lround(value), table.size() - 1)];
      });
      photo.set(kColour[channel], file->upright(std::move(values)));
    }
    return photo;
  });
}

}  // namespace hogback
