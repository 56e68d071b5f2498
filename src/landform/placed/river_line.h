#pragma once

// Where a placed river runs between the points that it must pass.

#include <functional>

#include "landform/placed/geometry.h"

namespace hogback {

/// A line through the points, in steps of about `step` metres, that keeps to low `ground` and winds as a
/// river of that width does. With a `wander` of 0 it is a plain curve. Throws an InputError where
/// that crosses itself.
Curve river_line(const Points& points, const std::function<float(Point)>& ground, double step, double width,
                 double wander, std::uint64_t seed);

/// Of unit length, to the right of the line at one of its points.
Point normal_at(const Points& line, std::size_t n);

}  // namespace hogback
