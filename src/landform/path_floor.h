// The floor of a path or a dry river bed along a course, and the valley around it.
//
// Every cell takes the floor's height from its nearest point of the course. Unless a level is given, the
// long profile is the highest that stays under the land and within the slope limit, so it only cuts. Noise
// makes the edges ragged and braids the floor. The floor is never under two cells wide, and where the course
// crosses itself the two heights are not reconciled.
#pragma once

#include <optional>

#include "core/progress.h"
#include "landform/course.h"
#include "landform/floor.h"

namespace hogback {

/// The parameters of the pass `path`, which describes them.
struct PathSettings {
  float width;  ///< metres
  float variation;
  float roughness;
  float channel;
  double max_slope;              ///< degrees
  std::optional<float> level;    ///< metres
  double fall;                   ///< degrees
  float valley;                  ///< metres
  std::optional<float> reach{};  ///< metres; at least `valley`
};

/// Sinks the valley, if any, into the terrain, and returns the floor for `lay_floor`. Throws an InputError
/// if the course misses the map and no level is given.
Floor shape_path(Terrain& terrain, const Course& course, const PathSettings& path, std::uint64_t seed,
                 const Progress& progress);

}  // namespace hogback
