#pragma once

// Notes on what a run does that its user is unlikely to have meant.

#include <span>

#include "run/sources.h"

namespace hogback {

/// Notes on an extent that the recipe does not suit, on a sea level that a pass replaces, and on a mask whose
/// name other passes give a meaning to.
std::vector<std::string> surprises_in(const Recipe& recipe, const Sources& sources);

/// The mean heights of 16 x 16 blocks, by which the large shapes of land of any size can be compared.
Field sketch_of(const Field& height);

/// A note where the result has little to do with the starting file, from the sketches of both.
std::optional<std::string> note_on_lost_start(const Recipe& recipe, const Field& start, const Field& result);

}  // namespace hogback
