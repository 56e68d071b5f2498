#pragma once

// The line and the long profile of a placed river.

#include <string>

#include "core/progress.h"
#include "core/terrain.h"
#include "landform/placed/geometry.h"

namespace hogback {

struct RiverSettings {
  Waypoints points;
  float width;
  float floodplain;  ///< its width on gentle reaches
  float wander;
  std::uint64_t seed;
};

/// Stations from the source to the mouth, whose bed falls all the way and lies under the ground on both
/// sides. It is 0 wide in a lake. What was done otherwise than asked is added to `notes`.
std::vector<Station> river_course(const Terrain& terrain, RiverSettings settings, const Progress& progress,
                                  std::vector<std::string>& notes);

}  // namespace hogback
