#pragma once

// Shapes the land for a river whose course is known.

#include "landform/placed/regrade.h"

namespace hogback {

struct RiverValley {
  Patch patch;
  double reach;
  Regraded ground;
};

/// Lowers the land to the river's floodplain, with walls of about `wall_slope`, and deepens the side valleys
/// to meet it. `reach` counts from the river's line.
RiverValley cut_valley(const Terrain& terrain, const std::vector<Station>& river, float wall_slope,
                       std::optional<double> reach, std::uint64_t seed, const Progress& progress);

/// The layers that a river's channel is drawn into. Each covers one window.
struct ChannelLayers {
  Field& height;
  Field& bed;
  Field& water;
  const Field* lakes;  ///< the depth of standing water, where nothing is drawn; may be null
  std::optional<float> sea_level;
};

/// Cuts the channel, which is unbroken on cells of any size, and fills it with water. A sample's result
/// depends only on its place and its own values.
void cut_channel(const std::vector<Station>& river, const MapFrame& frame, const Window& window,
                 const ChannelLayers& layers);

}  // namespace hogback
