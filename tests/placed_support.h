#pragma once

// Measures placed features from the rasters that they leave.

#include <numbers>

#include "support.h"

namespace hogback::test {

/// Samples 30 m apart, with valleys and no hollows.
Terrain drained_hills(std::uint64_t seed, Size size = {128, 128});

/// Of the nearest sample.
float value_near(const Terrain& land, std::string_view layer, Point at);
inline float height_at(const Terrain& land, Point at) { return value_near(land, kHeight, at); }

/// Rise over run between any two neighbours.
double steepest_step(const Terrain& land);

/// That of a road with the usual `max_slope`.
inline const double kRoadGrade = std::tan(7 * std::numbers::pi / 180);

std::pair<int, int> road_sample(const Terrain& land, Point at);

/// Whether one can walk between the points over the road's samples, with no step steeper than the grade.
bool road_joins(const Terrain& land, Point from, Point to);

/// The highest sample within `within` metres is within two cells of the place, and 1% of the height.
void expect_summit(const Terrain& land, Point at, double height, double within);

/// All standing water is at the level, and cannot run out. Returns the number of wet
/// samples.
int expect_lake_holds(const Terrain& land, double level);

/// Along the line of the placed river, the bed never rises, and the ground on both sides is no lower.
void expect_river_falls(const Terrain& land);
void expect_river_falls(const Terrain& land, const Feature& river);

}  // namespace hogback::test
