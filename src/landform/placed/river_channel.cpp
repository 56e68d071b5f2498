#include "landform/placed/river_channel.h"

#include "core/math.h"
#include "filter/regions.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct ChannelOfRiver {
  static constexpr float kBankSlope = 0.7F;
  static constexpr float kLeastBank = 0.05F;  // metres
  /// The bed's edge is higher than its middle by this share of the banks' height.
  static constexpr float kHollow = 0.3F;
};

/// The channel at one sample.
struct ChannelSample {
  float half_width;
  float section;  ///< the height of its bed or its bank
  float water_level;
};

ChannelSample channel_at(const std::vector<Station>& river, float along, float away, float cell) {
  const auto value = [&](float Station::*member) { return value_along(river, along, member); };
  const float own = value(&Station::half_width);
  const float half_width = std::max(own, kLeastChannelCells * cell);
  const float bed = value(&Station::height);
  const float banks = value(&Station::bank_height);
  // A bed that is only a sample or two wide is flat, or it would rise and fall with the samples' places.
  const float hollow = ChannelOfRiver::kHollow * banks * math::smoothstep(3 * cell, 8 * cell, own) *
                       std::min(away * away / (half_width * half_width), 1.0F);
  return {half_width, bed + hollow + ChannelOfRiver::kBankSlope * std::max(away - half_width, 0.0F),
          bed + kRiverWaterShare * banks};
}

}  // namespace

void cut_channel(const std::vector<Station>& river, const MapFrame& frame, const Window& window,
                 const ChannelLayers& layers) {
  const auto cell = static_cast<float>(std::max(frame.cell_x, frame.cell_y));
  float reach = 0;
  for (const Station& station : river)
    reach = std::max(reach,
                     station.half_width + 2.2F * cell + 2 * station.bank_height / ChannelOfRiver::kBankSlope);
  const Points line = places_of(river);
  const Window part = window_around(frame_of(frame, window), window.size, line, reach + cell);
  if (part.size.cells() == 0) return;
  // It has a margin of one sample.
  const Nearest near = nearest_on_line(
      frame, {window.x + part.x - 1, window.y + part.y - 1, {part.size.width + 2, part.size.height + 2}},
      line, reach);
  const auto channel = [&](std::size_t k) {
    return channel_at(river, near.along[k], near.distance[k], cell);
  };
  const auto lowest_bed_beside = [&](std::size_t k) {
    float lowest = kMaxHeight;
    for_neighbours(near.along.size(), k, [&](std::size_t next, std::uint8_t) {
      const ChannelSample there = channel(next);
      if (near.distance[next] <= there.half_width) lowest = std::min(lowest, there.section);
    });
    return lowest < kMaxHeight ? lowest : -kMaxHeight;
  };
  for_rows(part.size.height, [&](int y) {
    for (int x = 0; x < part.size.width; ++x) {
      const std::size_t i = layers.height.index(part.x + x, part.y + y);
      const std::size_t k = near.along.index(x + 1, y + 1);
      const float away = near.distance[k];
      float& height = layers.height[i];
      if (away >= reach || is_void(height) || (layers.lakes != nullptr && (*layers.lakes)[i] > 0)) continue;
      const ChannelSample here = channel(k);
      const bool in_sea = layers.sea_level && height <= *layers.sea_level;
      if (away <= here.half_width) {
        height = in_sea || layers.bed[i] >= 1 ? std::min(height, here.section) : here.section;
        layers.bed[i] = 1;
        layers.water[i] = std::max(here.water_level - height, 0.0F);
        continue;
      }
      if (layers.bed[i] >= 1) continue;
      height =
          math::mix(std::min(height, here.section), height, math::smoothstep(here.half_width, reach, away));
      // Water may leave the bed only at its mouth.
      if (!in_sea && away < here.half_width + 2 * cell &&
          near.along[k] < static_cast<float>(river.size() - 1))
        height = std::max(height, lowest_bed_beside(k) + ChannelOfRiver::kLeastBank);
    }
  });
}

}  // namespace hogback
