#pragma once

#include "formats/files.h"
#include "mesh/mesh.h"

namespace hogback {

/// The largest map whose whole mesh fits the 4 GB of a .glb.
inline constexpr std::size_t kMaxGlbCells = 70'000'000;

/// Writes binary glTF: the land as one primitive with no transform, and the water, if any, as another.
/// Every vertex must be in use.
void write_glb(const Path& path, const Mesh& land, const Mesh& water);

}  // namespace hogback
