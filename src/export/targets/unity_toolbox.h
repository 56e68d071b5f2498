#pragma once

// Heights for the Batch mode of Unity's Terrain Toolbox, which takes other files than Import Raw does.

#include "export/targets/texture_writer.h"

namespace hogback {

// Unity's inspector and the Toolbox cut larger numbers down to these, in metres.
inline constexpr double kWidestTerrain = 100'000;
inline constexpr double kTallestTerrain = 10'000;

/// Writes a file for each block of the frame into the folder `toolbox`, and says what to type. `levels`
/// covers the frame from the north, and `range` has the heights of 0 and 65536. It needs the job's
/// `heightmap`.
void write_unity_toolbox(ExportJob& job, const Frame& frame, const TextureWriter& textures,
                         const Levels& levels);

}  // namespace hogback
