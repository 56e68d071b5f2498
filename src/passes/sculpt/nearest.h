#pragma once

#include "core/progress.h"
#include "passes/sculpt/course.h"

namespace hogback {

/// For each cell, the nearest point of a course.
struct Nearest {
  Field along;   ///< in steps from its start
  Field across;  ///< metres to its right; negative to its left
};

Nearest nearest_on(const Course& course, const Grid& grid, const Progress& progress);

}  // namespace hogback
