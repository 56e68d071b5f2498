// The nearest point of a course to every cell.
//
// The map is split into ever smaller blocks, each keeping only the steps that could be nearest to a cell in
// it. The result is exact. It jumps where two stretches of the course are equally near.
#pragma once

#include "core/progress.h"
#include "landform/course.h"

namespace hogback {

/// For each cell, the nearest point of a course.
struct NearestOnCourse {
  Field along;   ///< in steps from its start
  Field across;  ///< metres to its right; negative to its left
};

NearestOnCourse nearest_on_course(const Course& course, const Grid& grid, const Progress& progress);

}  // namespace hogback
