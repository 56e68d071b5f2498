#pragma once

// Bedrock, and the stones that fall from it.
//
// Soil and talus make a smooth mantle, and the ground is the higher of that and the jointed rock. So rock
// emerges from a slope with a sharp edge, and is not stuck on it.

#include "landform/local/gullies.h"

namespace hogback::local {

struct RockCover {
  Plane outcrop;  ///< 1 on bare rock and boulders
  Plane talus;    ///< 1 on slopes of fallen stones
};

/// Turns the land's heights from the scale of Rock::softened into true ones, so that each hard bed stands as
/// a jointed cliff, and adds outcrops and boulders.
RockCover add_rock(const Tile& tile, const World& world, std::uint64_t seed, Hillsides& land);

}  // namespace hogback::local
