#include "gis/orientation.h"

namespace hogback {
namespace {

/// From 1 to 8, as in the EXIF standard. From 5 on, the stored rows are the picture's columns.
int orientation_of(GDALDataset& picture) {
  for (const char* domain : {"", "EXIF"}) {
    const char* tag = picture.GetMetadataItem("EXIF_Orientation", domain);
    if (tag != nullptr && tag[0] >= '1' && tag[0] <= '8') return tag[0] - '0';
  }
  return 1;
}

}  // namespace

Size upright_size(Size stored, GDALDataset& picture) {
  return orientation_of(picture) >= 5 ? Size{stored.height, stored.width} : stored;
}

Field turned_upright(Field band, GDALDataset& picture) {
  const int orientation = orientation_of(picture);
  if (orientation == 1) return band;
  const bool transposed = orientation >= 5;
  const bool columns_reversed = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  return map_points(upright_size(band.size(), picture), [&](int x, int y) {
    const int column = transposed ? y : x;
    const int row = transposed ? x : y;
    return band(columns_reversed ? band.width() - 1 - column : column,
                rows_reversed ? band.height() - 1 - row : row);
  });
}

}  // namespace hogback
