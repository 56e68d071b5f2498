#pragma once

#include <span>

#include "io/sink.h"
#include "mesh/mesh.h"

namespace hogback {

/// The largest map whose whole mesh fits the 4 GB of a .glb.
inline constexpr std::size_t kMaxGlbCells = 62'000'000;

/// A place in a picture, from 0 to 1, right and down.
using Uv = std::array<float, 2>;

/// Writes binary glTF: the land as one primitive with no transform, and the water, if any, as another.
/// Every vertex must be in use, and `uv` has a pair for each of the land's.
void write_glb(const OutputFile& file, const Mesh& land, std::span<const Uv> uv, const Mesh& water);

}  // namespace hogback
