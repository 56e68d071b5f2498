#pragma once

#include "core/terrain.h"

namespace hogback {

/// A note for each placed feature under which the heights differ. The two have the same grid.
std::vector<std::string> notes_on_disturbance(const Terrain& before, const Field& after);

}  // namespace hogback
