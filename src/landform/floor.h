// The walkable floor that `path`, `pad` and `restore` share.
//
// A floor is stored as the distance to its edge and the height of its nearest point, so it can be put back
// after erosion or resampling. Banks are cut as planes of one angle. Where two floors overlap, the later one
// sets the height.
#pragma once

#include "core/layer_list.h"
#include "core/math.h"
#include "core/terrain.h"

namespace hogback {

/// What `lay_floor` reads if present, and what it writes.
inline constexpr LayerList kEarlierFloorLayers{kWashDistance, kWashHeight, kProtect};
inline constexpr LayerList kFloorLayers{kHeight, kWash, kEarlierFloorLayers};

/// The least height in metres of a floor above the sea, unless its level is given. It was chosen by eye.
inline constexpr float kFloorAboveSea = 0.1F;

/// A floor, for every cell of the map.
struct Floor {
  Field distance;  ///< metres outside its edge; negative on it
  Field height;    ///< of its nearest point
};

struct Banks {
  double angle;       ///< degrees: steeper ground beside the floor is cut back to this
  bool fill = false;  ///< lower ground is raised to the floor, and into an embankment beside it
  float protect = 0;  ///< from 0 to 1: how far the floor is shielded from later erosion
  /// Metres from the floor's edge beyond which no height changes. Banks steepen as they must to end there.
  std::optional<float> reach{};
};

/// The strip beside a floor. The values were chosen by eye.
struct FloorMargin {
  /// Its width. This covers the neighbours from which a slope on the floor is measured.
  static constexpr double kCells = 1.5;
  /// The distance from the floor, in margins, at which protection has faded to nothing.
  static constexpr float kProtectionEnds = 3;
  /// The least reach of a bank, in margins.
  static constexpr float kLeastReach = 2;
};

/// The floor lies level for this far beyond its edge, so that slopes measured on it do not feel the banks.
inline float floor_margin(const Grid& grid) {
  return static_cast<float>(FloorMargin::kCells * grid.widest_cell());
}

/// The height of ground that may lie at most `room` above a floor at `level`, and with `fill` as far below
/// it.
inline float banked(float ground, float level, float room, bool fill) {
  const float cut = std::min(ground, level + room);
  return fill ? std::max(cut, level - room) : cut;
}

/// The `reach` of Banks for the key of that name.
std::optional<float> bank_reach(const Grid& grid, std::optional<float> asked);

/// Gives back as much of a bank's cut or fill as it must to meet the land smoothly by its reach. A bank that
/// ends well within the reach is left as it is. `beside` and `room` are the metres from the floor's margin to
/// the cell and to the reach, and `slope` is the bank's rise over run.
inline float within_reach(float ground, float shaped, float beside, float room, float slope) {
  const float moved = std::abs(shaped - ground);
  // The sum is the ground's height over the floor. Taken from the floor itself, it would jump where two
  // stretches are equally near.
  const float most = (moved + beside * slope) * (1 - math::smoothstep(0, room, beside));
  return moved > most ? ground + std::copysign(most, shaped - ground) : shaped;
}

/// A note for the user if a reach makes cliffs of the banks. `deepest` is the greatest cut or fill.
std::optional<std::string> note_on_short_reach(const Banks& banks, float deepest);

/// The layer `protect` at a distance outside a floor.
inline float floor_protection(const Banks& banks, float margin, float distance) {
  return banks.protect * (1 - math::smoothstep(margin, FloorMargin::kProtectionEnds * margin, distance));
}

/// The layer `wash`: 1 on a floor, from the distance outside it.
Field wash_from(const Field& distance, const Field& height);

/// Shapes the land to the floor, and adds it to any that the terrain's layers already describe.
void lay_floor(Terrain& terrain, Floor floor, const Banks& banks);

}  // namespace hogback
