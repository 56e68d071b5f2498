// Divides a map into areas of even paint, which edges and lines bound.
//
// Areas grow from the places that are far from any edge, so a small gap in an outline does not join two of
// them. A slow change of shade, as on old paper, parts nothing; nor does a very soft brush.
#pragma once

#include <map>

#include "landform/map_reading/sheet.h"

namespace hogback {

/// Where two areas meet. Lengths are in sides of pixels.
struct AreaBorder {
  double length = 0;
  double inked = 0;

  [[nodiscard]] bool outlined() const { return 2 * inked > length; }
};

struct PaintArea {
  Vec3 colour;
  double share = 0;       ///< of the picture
  double edge_share = 0;  ///< of the picture's edge
  std::map<std::uint32_t, AreaBorder> borders{};

  [[nodiscard]] Hue hue() const { return hue_of(colour); }
};

struct PaintAreas {
  std::vector<PaintArea> areas;  ///< at least one
  Raster<std::uint32_t> labels;  ///< the area of each pixel
  Marks even;                    ///< the pixels that are clear of edges and lines
  Marks ink;                     ///< dark lines
};

PaintAreas find_paint_areas(const Sheet& sheet);

}  // namespace hogback
