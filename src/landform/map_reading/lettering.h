// Takes the names off a map.
//
// A name is a row of three or more small marks of like size, of which many are bent or branched as letters
// are. Dashes and islets are not. A letter that touches a line of the map is missed.
#pragma once

#include "landform/map_reading/sheet.h"

namespace hogback {

/// Returns whether there were any names.
bool remove_lettering(Sheet& sheet);

/// Whether a connected piece of `lines` is too tangled for a river, as what is left of a name is.
bool looks_like_writing(const Region& piece, const Marks& lines);

}  // namespace hogback
