#pragma once

#include "core/progress.h"
#include "core/terrain.h"
#include "export/ownership.h"

namespace hogback {

/// Writes the slope-area plot, the hypsometric curve and the longest river's profile, with their numbers in
/// plots.json. Throws an InputError rather than replace one of `inputs`, or a file that Hogback did not
/// write.
void write_plots(const Terrain& terrain, const Path& folder, const std::vector<Path>& inputs = {},
                 const Progress& progress = {});

}  // namespace hogback
