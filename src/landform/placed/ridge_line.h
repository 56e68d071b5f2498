#pragma once

#include "landform/placed/crest.h"

namespace hogback {

/// The line of a ridge through the points, which zigzags and has saddles between them. Points with no height
/// stand `lift` above the land.
Crest ridge_crest(const Patch& patch, const Waypoints& points, float lift, double radius);

}  // namespace hogback
