#include "gis/painting.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/statistics.h"
#include "disk/file.h"
#include "gis/raster_file.h"

namespace hogback {
namespace {

/// From 0 to 1. A band with a palette gives that palette's `channel`, of which 3 is the opacity.
Field read_paint(RasterFile& file, int band, std::size_t channel) {
  Field values = file.read(band, {0, 0, file.header().size});
  if (band == 0 && !file.header().palette.empty()) {
    return map_cells(values.size(), [&](std::size_t i) {
      return static_cast<float>(file.colour_of(values[i])[channel]) / 255;
    });
  }
  for_cells(values.cells(),
            [&](std::size_t i) { values[i] = values[i] > 0 ? std::min(values[i], 1e18F) : 0; });
  const float white = file.header().white.value_or(std::max(statistics(values).max, 1.0F));
  for_cells(values.cells(), [&](std::size_t i) { values[i] = std::min(values[i] / white, 1.0F); });
  return values;
}

Field read_opacity(RasterFile& file) {
  const RasterHeader& header = file.header();
  if (!header.palette.empty()) return read_paint(file, 0, 3);
  if (header.alpha) return read_paint(file, header.bands - 1, 3);
  const Raster<std::uint8_t> mask = file.read_mask({0, 0, header.size});
  return map_cells(header.size,
                   [&](std::size_t i) { return mask.empty() ? 1 : static_cast<float>(mask[i]) / 255; });
}

}  // namespace

Terrain read_painting(const Path& path, std::optional<double> cell) {
  require_file(path);
  return blaming(path.string(), [&] {
    const std::unique_ptr<RasterFile> file = open_picture(path);
    const Size size = checked_size(file->header().size.width, file->header().size.height);
    require_memory(24.0 * static_cast<double>(size.cells()),
                   fmt::format("reading {} x {} pixels", size.width, size.height));
    Terrain painting({file->upright(size), cell.value_or(100), cell.value_or(100)},
                     file->upright(read_opacity(*file)));
    for (std::size_t channel = 0; channel < kColour.size(); ++channel) {
      const int band = file->header().bands >= 3 ? static_cast<int>(channel) : 0;
      painting.set(kColour[channel], file->upright(read_paint(*file, band, channel)));
    }
    return painting;
  });
}

}  // namespace hogback
