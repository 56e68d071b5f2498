#include "landform/placed/river_valley.h"

#include "core/math.h"
#include "landform/placed/easing.h"
#include "landform/placed/river_channel.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct ValleyOfRiver {
  /// The reach is this many times the run of the highest wall, beyond the floodplain, and this many widths.
  static constexpr double kReachWalls = 3.5;
  static constexpr double kReachWidths = 8;
  /// The floodplain rises away from the river by this slope. Its edge is nearer or farther by this share.
  static constexpr float kFloorSlope = 0.014F;
  static constexpr float kRaggedFloor = 0.45F;
  /// It reaches half as far where the land stands this many banks' heights over this share of the river's own
  /// cut.
  static constexpr float kBluffBanks = 9;
  static constexpr float kFreeCut = 0.6F;
  /// Its rise varies by this share, in swells of this many of the channel's half-widths.
  static constexpr float kSwells = 0.6F;
  static constexpr double kSwellLength = 14;
  /// Values from the river's line are blurred by up to this share of the reach.
  static constexpr double kWidestBlur = 0.2;
  /// The steepness of side valleys, as a multiple of the walls' slope. It varies by this share.
  static constexpr float kSideSteepness = 0.8F;
  static constexpr float kRockContrast = 0.45F;
};

struct Floodplain {
  Field outside;  ///< metres beyond its edge; negative on it
  Field under;    ///< its level less the land's, where that is negative
  Field ragged;   ///< the noise that moves its edge
};

/// A value of the nearest station jumps where two stretches of the river are equally near, so this blurs it
/// more and more away from the channel.
Field spread_from_river(const Patch& patch, const Nearest& near, Field values, float channel, float far) {
  Field blurred = values;
  double sigma = channel;
  while (sigma < ValleyOfRiver::kWidestBlur * far) {
    blurred = patch.blurred(blurred, sigma);
    for_cells(values.cells(), [&, from = static_cast<float>(sigma)](std::size_t i) {
      values[i] = math::mix(values[i], blurred[i], math::smoothstep(from, 2.2F * from, near.distance[i]));
    });
    sigma *= 3;
  }
  return values;
}

Floodplain floodplain_of(const Patch& patch, const std::vector<Station>& river, const Nearest& near,
                         float far) {
  using Tuning = ValleyOfRiver;
  float widest = 0;
  float channel = 0;
  for (const Station& station : river) {
    widest = std::max(widest, station.floor_half_width);
    channel = std::max(channel, station.half_width + patch.cell());
  }
  const auto along = [&](std::size_t i, float Station::*member) {
    return value_along(river, near.along[i], member);
  };
  const auto spread = [&](const auto& value) {
    return spread_from_river(patch, near, map_cells(patch.size(), value), channel, far);
  };
  const Field banks = spread([&](std::size_t i) {
    return near.distance[i] > 1.25F * far ? patch.land()[i]
                                          : along(i, &Station::height) + along(i, &Station::bank_height);
  });
  const Field floors = spread([&](std::size_t i) { return along(i, &Station::floor_half_width); });
  // The belt of bends is smoother than the channel that winds in it.
  const Field from_belt = spread([&](std::size_t i) { return near.distance[i]; });
  const Field cuts = spread([&](std::size_t i) {
    return value_along(river, near.along[i], [&](const Station& station) {
      return value_at(patch.land(), patch.frame(), station.at) - station.height;
    });
  });
  const Field swells = patch.noise(Tuning::kSwellLength * channel, 3, 0.55, "swells");
  Floodplain plain{Field(patch.size()), Field(patch.size()),
                   patch.noise(3 * widest + far / 4, 5, 0.62, "floor")};
  for_cells(banks.cells(), [&](std::size_t i) {
    const float bluff =
        std::max(patch.land()[i] - banks[i] - Tuning::kFreeCut * std::max(cuts[i], 0.0F), 0.0F) /
        (Tuning::kBluffBanks * along(i, &Station::bank_height));
    const float floor =
        std::min(floors[i] * std::max(1 + Tuning::kRaggedFloor * plain.ragged[i], 0.0F) / (1 + bluff * bluff),
                 far / 2);
    const float bed =
        std::max(std::min(along(i, &Station::half_width), far / 2), kLeastChannelCells * patch.cell());
    plain.outside[i] = std::min(from_belt[i] - floor, near.distance[i] - bed);
    const float rise = Tuning::kFloorSlope * std::min(near.distance[i], floor) *
                       std::max(1 + Tuning::kSwells * swells[i], 0.0F);
    plain.under[i] = std::min(banks[i] + rise - patch.land()[i], 0.0F);
  });
  return plain;
}

}  // namespace

RiverValley cut_valley(const Terrain& terrain, const std::vector<Station>& course, float wall_slope,
                       std::optional<double> reach, std::uint64_t seed, const Progress& progress) {
  using Tuning = ValleyOfRiver;
  // A valley needs less of the line's detail than the channel does.
  std::vector<Station> river;
  for (std::size_t n = 0; n + 1 < course.size(); n += 2) river.push_back(course[n]);
  river.push_back(course.back());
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
  const Floodplain plain = floodplain_of(patch, river, near, far);
  const Field& outside = plain.outside;
  const Field& under = plain.under;
  const Field eased = eased_change(patch, under, outside, {wall_slope, wall_slope, far});
  Regrading plan{Field(patch.size()), Field(patch.size()), Field(patch.size()), Field(patch.size()),
                 Marks(patch.size())};
  for_cells(eased.cells(), [&](std::size_t i) {
    const float within = 1 - math::smoothstep(0.3F * far, far, near.distance[i]);
    plan.guess[i] = plan.most[i] = outside[i] <= 0 ? eased[i] : within * eased[i];
    plan.least[i] = std::min(within * under[i], plan.most[i]);
    plan.steepness[i] =
        Tuning::kSideSteepness * wall_slope * std::max(1 + Tuning::kRockContrast * plain.ragged[i], 0.3F);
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

}  // namespace hogback
