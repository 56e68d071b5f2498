#pragma once

// A line across the map, in metres east and south of its north-west sample.

#include <vector>

#include "core/declare.h"
#include "core/progress.h"

namespace hogback {

/// Points at even steps.
struct Course {
  Points points;
  double step = 0;
};

/// A smooth curve through the points, of which there are at least two.
Course course_through(const Points& points, const Grid& grid);

/// A sine along the longer side, from edge to edge. `swing` is a share of the shorter side, and
/// `wiggle` adds tighter loops.
Course sine_course(const Grid& grid, double bends, double swing, double wiggle, std::uint64_t seed);

/// For each cell, the nearest point of a course.
struct Nearest {
  Field along;   ///< in steps from its start
  Field across;  ///< metres to its right; negative to its left
};

Nearest nearest_on(const Course& course, const Grid& grid, const Progress& progress);

/// Throws unless each point is on the map or near it.
void check_on_map(const Points& points, const Grid& grid);

}  // namespace hogback
