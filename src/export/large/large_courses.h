#pragma once

// The roads, rivers and lakes of land that is too large to hold.

#include "export/level/courses.h"
#include "run/large_land.h"

namespace hogback {

/// They are found on the overview. Each natural river is then traced again on the land's own samples, through
/// the windows that lie along it.
std::vector<LevelCourse> find_courses(const LargeLand& land, DerivedLand& overview, const Progress& progress);

}  // namespace hogback
