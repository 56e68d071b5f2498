#pragma once

// Draws a placed river's bed and water, on cells of any size.

#include "landform/placed/geometry.h"

namespace hogback {

/// A placed river's water fills this share of the height of its banks.
inline constexpr float kRiverWaterShare = 0.45F;

/// A channel reaches at least this many cells to each side, which joins its samples corner to corner.
inline constexpr float kLeastChannelCells = 0.72F;

/// The layers that a river's channel is drawn into. Each covers one window.
struct ChannelLayers {
  Field& height;
  Field& bed;  ///< holds only placed rivers, whose beds are never raised
  Field& water;
  const Field* lakes;  ///< the depth of standing water, where nothing is drawn; may be null
  std::optional<float> sea_level;
};

/// Cuts the channel, which is unbroken on cells of any size, and fills it with water. A sample's result
/// depends only on its place and its own values.
void cut_channel(const std::vector<Station>& river, const MapFrame& frame, const Window& window,
                 const ChannelLayers& layers);

}  // namespace hogback
