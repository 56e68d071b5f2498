#pragma once

// Joins the reaches of the drainage into its few main rivers.

#include "export/level/courses.h"

namespace hogback {

/// Each runs from near its source to its mouth or to a larger river, as a smooth line. The largest come
/// first.
std::vector<std::vector<CoursePoint>> main_rivers(const Terrain& terrain, const std::vector<Reach>& reaches);

/// Smooths a line of samples that runs downstream, each with the usual width for its drained area, and gives
/// each point the width and depth of the bed there.
std::vector<CoursePoint> fitted_to_bed(const Terrain& terrain, std::vector<CoursePoint> steps);

/// Averages those along the river.
std::vector<CoursePoint> with_even_sizes(std::vector<CoursePoint> river);

/// A river whose ends are nearer than this, in metres, is not a main one.
double shortest_main_river(const Grid& grid);

}  // namespace hogback
