#pragma once

// What `path`, `pad` and `restore` share: a walkable floor, described by three layers.

#include "core/terrain.h"

namespace hogback {

inline constexpr std::string_view kFloorLayers = "height|wash|wash_distance|wash_height|protect";

/// A floor, for every cell of the map.
struct Floor {
  Field distance;  ///< metres outside its edge; negative on it
  Field height;    ///< of its nearest point
};

struct Banks {
  double angle;       ///< degrees: steeper ground beside the floor is cut back to this
  bool fill = false;  ///< lower ground is raised to the floor, and into an embankment beside it
  float protect = 0;
};

/// The floor lies level for this far beyond its edge, so that slopes measured on it do not feel the banks.
inline float floor_margin(const Grid& grid) { return static_cast<float>(1.5 * grid.widest_cell()); }

/// The layer `wash`: 1 on a floor, from the distance outside it.
Field wash_from(const Field& distance, const Field& height);

/// Shapes the land to the floor, and adds it to any that the terrain's layers already describe.
void lay_floor(Terrain& terrain, Floor floor, const Banks& banks);

}  // namespace hogback
