// A line across the map, in metres east and south of its north-west sample.
//
// It is either a Hermite curve through given points or a noisy sine, and is resampled at even steps of about
// one cell. A very long line gets longer steps, since their number is limited. It takes no account of the
// heights.
#pragma once

#include <vector>

#include "core/parameter.h"
#include "core/varying.h"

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

/// Throws unless each point is on the map or near it.
void check_on_map(const Points& points, const Grid& grid);

}  // namespace hogback
