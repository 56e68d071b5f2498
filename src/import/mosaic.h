#pragma once

#include "codecs/samples.h"
#include "io/read_options.h"

namespace hogback {

/// The tiles of a survey in a folder, sorted. Empty for anything else, including the folder of a run.
std::vector<Path> survey_tiles(const Path& folder);

/// Joins tiles of one coordinate system and cell size where their georeferences put them, with voids in any
/// gaps. Throws an InputError that names a tile which does not fit. No sample is interpolated.
Samples read_mosaic(const std::vector<Path>& tiles, const ReadOptions& options);

}  // namespace hogback
