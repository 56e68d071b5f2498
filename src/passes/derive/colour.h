#pragma once

#include "core/parameter.h"
#include "mesh/tile.h"
#include "passes/context.h"

namespace hogback {

/// The photos that a `colour` pass with these complete settings uses. Pictures show them in finer detail
/// than the vertices can hold.
Tiles colour_tiles(const Settings& settings, const Inputs* inputs);

}  // namespace hogback
