// What the colours of a painted map mean: which pixels are water, and which are high ground.
//
// Water is found by its blueness, or else by its darkness. Highlands are found by the browns and greys of an
// atlas. These are thresholds that suit drawings, and not photos. A painting is as read_painting gives it:
// the colour layers, with opacity in the place of height.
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
  bool by_darkness;  ///< water was guessed from darkness alone, so the map could be inverted
};

WetPixels find_wet_pixels(const Terrain& painting, WaterPaint paint);

/// From 0 to 1, by the browns and greys on the land of a map. Empty where the land is all one colour.
Field highlands_on_map(const Terrain& painting, const Marks& wet);

/// From 0 to 1, from a picture of heights alone.
Field highlands_in_picture(const Terrain& painting, std::vector<std::string>& notes);

}  // namespace hogback
