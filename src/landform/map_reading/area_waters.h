// From the areas of a map that are water to its wet pixels, rivers included.
#pragma once

#include "landform/map_reading/paint_areas.h"

namespace hogback {

struct AreaWaters {
  Marks wet;
  bool ink_rivers = false;   ///< some rivers are lines that are not blue, and so could be roads or borders
  bool line_at_sea = false;  ///< a long line lies in open water, and could be a coast with a gap
};

/// `water` has a flag for each area. The rivers are the blue lines on land, or if the map has no blue, the
/// other lines that run inland from water.
AreaWaters waters_of_areas(const Sheet& sheet, const PaintAreas& map, const std::vector<bool>& water);

}  // namespace hogback
