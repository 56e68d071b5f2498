#pragma once

// Gives raised land summits of a given place and height. The sea is at 0.
//
// The rivers around a summit run on a concave cone, so that they lead up to it. The steepness there is raised
// or lowered, round by round, until the ridges come to just under the summit.

#include <span>

#include "core/feature.h"
#include "landform/settle.h"

namespace hogback {

/// Settles the land around the summits once more; it must already be in balance. A summit may still be
/// missed, as beside water or a higher one. The cells that it holds are left marked as Site::sea.
void raise_summits(Surface& land, const Settling& settling, std::span<const Station> summits,
                   const Progress& progress);

/// Whether `raise_summits` may change a place for this summit.
bool commands(const Grid& grid, const Station& summit, Point place);

/// The height of the highest sample close to a place.
float summit_height(const Field& height, const Grid& grid, Point place);

/// Stretches the dry land near a summit so that it has its height again, after passes that moved it a little.
/// A summit that is far from its height is left alone.
void trim_summit(Field& height, const Grid& grid, const Station& summit);

}  // namespace hogback
