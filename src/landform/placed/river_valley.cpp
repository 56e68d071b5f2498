#include "landform/placed/river_valley.h"

#include "core/math.h"
#include "landform/placed/easing.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct ValleyOfRiver {
  /// The reach is this many times the run of the highest wall, beyond the floodplain, and this many widths.
  static constexpr double kReachWalls = 3.5;
  static constexpr double kReachWidths = 8;
  /// The floodplain rises away from the river by this slope. Its edge is nearer or farther by this share.
  static constexpr float kFloorSlope = 0.008F;
  static constexpr float kRaggedFloor = 0.45F;
  /// The steepness of side valleys, as a multiple of the walls' slope. It varies by this share.
  static constexpr float kSideSteepness = 0.8F;
  static constexpr float kRockContrast = 0.45F;
  /// A channel reaches at least this many cells to each side, which joins its samples corner to corner.
  static constexpr float kLeastHalfWidth = 0.72F;
  static constexpr float kBankSlope = 0.7F;
  /// Water fills this share of the banks' height, and the bed's edge is higher than its middle by this share.
  static constexpr float kWaterShare = 0.45F;
  static constexpr float kHollow = 0.3F;
};

}  // namespace

RiverValley cut_valley(const Terrain& terrain, const std::vector<Station>& river, float wall_slope,
                       std::optional<double> reach, std::uint64_t seed, const Progress& progress) {
  using Tuning = ValleyOfRiver;
  const Points line = places_of(river);
  const double cell = terrain.grid().widest_cell();
  double needed = 0;
  for (const Station& station : river) {
    const float cut = value_at(terrain.height(), MapFrame::of(terrain.grid()), station.at) - station.height;
    needed = std::max(needed, 1.5 * station.floor_half_width +
                                  2 * Tuning::kReachWidths * std::max<double>(station.half_width, cell / 2) +
                                  Tuning::kReachWalls * (cut > 0 ? cut : 0) / wall_slope);
  }
  const auto far = static_cast<float>(std::max(reach.value_or(needed), 3 * cell));
  RiverValley valley{Patch(terrain, line, far, seed, progress), far, {}};
  const Patch& patch = valley.patch;
  const Nearest near = patch.nearest(line, 1.25 * far + 3 * cell);
  const float widest = std::max_element(river.begin(), river.end(), [](const Station& a, const Station& b) {
                         return a.floor_half_width < b.floor_half_width;
                       })->floor_half_width;
  const Field ragged = patch.noise(3 * widest + far / 4, 3, 0.6, "floor");
  Field outside(patch.size());
  Field level(patch.size());
  for_cells(outside.cells(), [&](std::size_t i) {
    const auto along = [&](float Station::*member) { return value_along(river, near.along[i], member); };
    const float floor = std::min(
        along(&Station::floor_half_width) * std::max(1 + Tuning::kRaggedFloor * ragged[i], 0.0F), far / 2);
    outside[i] = near.distance[i] - std::max({floor, std::min(along(&Station::half_width), far / 2),
                                              Tuning::kLeastHalfWidth * patch.cell()});
    level[i] = near.distance[i] > 1.25F * far ? patch.land()[i]
                                              : along(&Station::height) + along(&Station::bank_height) +
                                                    Tuning::kFloorSlope * std::min(near.distance[i], floor);
  });
  // The level jumps where two stretches of the river are equally near.
  const Field smooth = patch.blurred(level, far / 12);
  const Field under = map_cells(patch.size(), [&](std::size_t i) {
    return std::min(
        math::mix(level[i], smooth[i], math::smoothstep(0, far / 6, outside[i])) - patch.land()[i], 0.0F);
  });
  const Field eased = eased_change(patch, under, outside, {wall_slope, wall_slope, far});
  Regrading plan{Field(patch.size()), Field(patch.size()), Field(patch.size()), Field(patch.size()),
                 Marks(patch.size())};
  for_cells(outside.cells(), [&](std::size_t i) {
    const float within = 1 - math::smoothstep(0.3F * far, far, near.distance[i]);
    plan.guess[i] = plan.most[i] = outside[i] <= 0 ? eased[i] : within * eased[i];
    plan.least[i] = std::min(within * under[i], plan.most[i]);
    plan.steepness[i] =
        Tuning::kSideSteepness * wall_slope * std::max(1 + Tuning::kRockContrast * ragged[i], 0.3F);
    // Land beyond the margin cannot change anything, and as an outlet it costs nothing.
    plan.outlets[i] = outside[i] <= 0 || near.distance[i] > 1.25F * far ? 1 : 0;
  });
  plan.sinking = plan.most;
  plan.steepest = 1.4F * wall_slope;
  plan.coarsest_cell = far / 9;
  plan.finest_cell = far / 40;
  valley.ground = regrade(patch, std::move(plan));
  return valley;
}

void cut_channel(const std::vector<Station>& river, const MapFrame& frame, const Window& window,
                 const ChannelLayers& layers) {
  using Tuning = ValleyOfRiver;
  const auto cell = static_cast<float>(std::max(frame.cell_x, frame.cell_y));
  float reach = 0;
  for (const Station& station : river)
    reach = std::max(reach, station.half_width + 2 * cell + 2 * station.bank_height / Tuning::kBankSlope);
  const Points line = places_of(river);
  const Window part = window_around(frame_of(frame, window), window.size, line, reach + cell);
  if (part.size.cells() == 0) return;
  const Nearest near = nearest_on_line(frame, {window.x + part.x, window.y + part.y, part.size}, line, reach);
  for_rows(part.size.height, [&](int y) {
    for (int x = 0; x < part.size.width; ++x) {
      const std::size_t i = layers.height.index(part.x + x, part.y + y);
      const float away = near.distance(x, y);
      if (away >= reach || is_void(layers.height[i]) || (layers.lakes != nullptr && (*layers.lakes)[i] > 0))
        continue;
      const auto along = [&](float Station::*member) { return value_along(river, near.along(x, y), member); };
      const float own = along(&Station::half_width);
      const float half_width = std::max(own, Tuning::kLeastHalfWidth * cell);
      const float bed = along(&Station::height);
      const float banks = along(&Station::bank_height);
      // A bed that is only a sample or two wide is flat, or it would rise and fall with the samples' places.
      const float hollow = Tuning::kHollow * banks * math::smoothstep(3 * cell, 8 * cell, own) *
                           std::min(away * away / (half_width * half_width), 1.0F);
      const float section = bed + hollow + Tuning::kBankSlope * std::max(away - half_width, 0.0F);
      float& height = layers.height[i];
      if (away <= half_width) {
        const bool in_sea = layers.sea_level && height <= *layers.sea_level;
        height = in_sea ? std::min(height, section) : section;
        layers.bed[i] = 1;
        layers.water[i] = std::max(bed + Tuning::kWaterShare * banks - height, 0.0F);
      } else {
        height = math::mix(std::min(height, section), height, math::smoothstep(half_width, reach, away));
      }
    }
  });
}

}  // namespace hogback
