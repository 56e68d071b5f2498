#include "gis/raster_file.h"

#include <fmt/format.h>

#include "gis/georeference.h"
#include "io/height_unit.h"

namespace hogback {

RasterMetadata metadata_of(const Grid& grid) {
  RasterMetadata items;
  if (!grid.georeference) {
    items[kUnplacedKey] = "YES";
    if (const auto& place = grid.placement)
      items[kMapSizeKey] = fmt::format("{}x{}", place->map.width, place->map.height);
  } else if (!fits_geotiff(*grid.georeference)) {
    items[kCrsKey] = grid.georeference->crs;
  }
  if (grid.sea_level) items[kSeaLevelKey] = number_text(*grid.sea_level);
  return items;
}

void take_height_unit(const std::string& unit, VerticalAxis& axis, std::vector<std::string>& notes) {
  if (const std::optional<double> metres = metres_in(unit)) {
    axis.metres = metres;
  } else if (!unit.empty() && !axis.metres) {
    notes.push_back(fmt::format(
        "its unit, '{:.40}', is not known as a length, so its values are taken as they are", unit));
  }
}

Field RasterFile::read_shrunk(int band, Size size) {
  Field whole = read(band, {0, 0, header_.size});
  if (size == whole.size()) return whole;
  const auto edge = [](int n, int stored, int wanted) {
    return static_cast<int>(std::int64_t{n} * stored / wanted);
  };
  return map_points(size, [&](int x, int y) {
    const int left = edge(x, whole.width(), size.width);
    const int right = edge(x + 1, whole.width(), size.width);
    const int top = edge(y, whole.height(), size.height);
    const int bottom = edge(y + 1, whole.height(), size.height);
    if (!header_.palette.empty()) return whole((left + right) / 2, (top + bottom) / 2);
    double sum = 0;
    for (int v = top; v < bottom; ++v) sum = std::accumulate(whole.row(v) + left, whole.row(v) + right, sum);
    return static_cast<float>(sum / ((right - left) * (bottom - top)));
  });
}

const PaletteEntry& RasterFile::colour_of(float sample) const {
  if (!(sample >= 0 && sample < static_cast<float>(header_.palette.size())))
    fail_as_damaged("a pixel is not in its palette");
  return header_.palette[static_cast<std::size_t>(sample)];
}

// From orientation 5 on, the stored rows are the picture's columns.
Size RasterFile::upright(Size stored) const {
  return header_.orientation >= 5 ? Size{stored.height, stored.width} : stored;
}

Field RasterFile::upright(Field band) const {
  const int orientation = header_.orientation;
  if (orientation == 1) return band;
  const bool transposed = orientation >= 5;
  const bool columns_reversed = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  return map_points(upright(band.size()), [&](int x, int y) {
    const int column = transposed ? y : x;
    const int row = transposed ? x : y;
    return band(columns_reversed ? band.width() - 1 - column : column,
                rows_reversed ? band.height() - 1 - row : row);
  });
}

}  // namespace hogback
