// Repairs a fold, which is a sideways move of each vertex, so that the folded mesh stays sound.
//
// A cell is tangled if one of its triangles is turned inside out, or faces down where there is no cliff.
// Both diagonals are tested, since the mesh may use either. The moves at the corners of tangled cells are
// averaged with their neighbours' until none is left. The test is local: it does not find distant parts of
// the mesh that pass through each other.
#pragma once

#include "core/progress.h"
#include "core/terrain.h"

namespace hogback {

/// `east` and `south` are the moves in metres, and must be 0 on the map's edge. Only ground steeper than
/// `cliff_angle` degrees may overhang.
void untangle_fold(const Terrain& terrain, Field& east, Field& south, double cliff_angle,
                   const Progress& progress);

}  // namespace hogback
