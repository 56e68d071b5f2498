// Takes the frame and the graticule off a map. Both must be straight and square with the picture.
#pragma once

#include "landform/map_reading/sheet.h"

namespace hogback {

/// Continues the map outward over its frame and margin, so that every pixel keeps its place. Returns whether
/// there was a frame.
bool remove_frame(Sheet& sheet);

/// Returns whether there was a graticule.
bool remove_graticule(Sheet& sheet);

}  // namespace hogback
