#pragma once

#include "landform/placed/geometry.h"

namespace hogback {

/// Gives the sample nearest to a summit its height, and keeps those within `reach` metres near to that. With
/// `highest`, they are all lower. `height` covers `window` of the samples of `frame`, and a sample's result
/// depends only on its place and its own height.
void hold_summit(const Station& summit, double reach, bool highest, const MapFrame& frame,
                 const Window& window, Field& height);

}  // namespace hogback
