#pragma once

// The scattered points that the page draws. A forest may have millions, so it is sent those that are largest
// in the picture: all of them near the eye, and beyond that an even share that falls with distance squared.

#include "core/terrain.h"
#include "session/frame.h"

namespace hogback::session {

/// The request has `budget`, the most points to send, and `eye`, in metres east and south of the terrain's
/// first sample and above the datum. The frame has a batch for each model's mesh, with the points that use
/// it. studio/src/engine/engine.ts describes its planes.
///
/// The first of the `lands` is the whole. The rest are ever finer windows of it, each of which has the points
/// where it lies.
Frame points_frame(const std::vector<Terrain>& lands, const Json& request);

/// Only what that needs of a land.
Terrain for_points(const Terrain& terrain);

}  // namespace hogback::session
