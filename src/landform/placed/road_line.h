#pragma once

// From a road's rough course to its centre line.

#include "landform/placed/road_search.h"

namespace hogback {

/// Rounds the corners, and then eases the line sideways to where it needs least earthwork and bends least. It
/// never turns tighter than the rules allow. Its points are about 2 m apart, and its knots are the given
/// points.
Curve ease_road_line(const RoadSite& site, const RoadRules& rules, const RoadCourse& course,
                     const Waypoints& points);

/// For each point of a line, the nearest within `reach` metres that is more than `gap` places away along it,
/// or else its own place.
std::vector<std::size_t> nearest_other_stretch(const Points& line, double reach, std::size_t gap);

/// One over the radius of the circle through three points.
double curvature_through(Point a, Point b, Point c);

}  // namespace hogback
