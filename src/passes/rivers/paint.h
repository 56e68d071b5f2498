// What the colours of a painted map mean. A painting is as read_painting gives it.
#pragma once

#include <string>
#include <vector>

#include "core/terrain.h"
#include "filter/regions.h"

namespace hogback {

/// Which paint is water. Transparent pixels always are.
enum class WaterPaint { automatic, blue, dark, light };

struct WetPixels {
  Marks wet;
  bool by_darkness;  ///< so that black and white could be the wrong way round
};

WetPixels find_wet_pixels(const Terrain& painting, WaterPaint paint);

/// From 0 to 1, by the browns and greys on the land of a map. Empty where the land is all one colour.
Field highlands_on_map(const Terrain& painting, const Marks& wet);

/// From 0 to 1, from a picture of heights alone.
Field highlands_in_picture(const Terrain& painting, std::vector<std::string>& notes);

}  // namespace hogback
