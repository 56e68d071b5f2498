#pragma once

// Removes the walls between the banks of two stretches of floor.
//
// Each cell's bank rises from its nearest point of floor. Where two stretches at different heights are
// equally near, their banks meet in a step. The lower cutting, or the higher embankment, is carried on across
// that seam until it meets the land.

#include "landform/floor.h"

namespace hogback {

/// `shaped` is `old` after the banks of `floor` were made. It is unchanged where it has no such wall.
void mend_bank_seams(const Grid& grid, const Field& old, const Floor& floor, const Banks& banks,
                     Field& shaped);

}  // namespace hogback
