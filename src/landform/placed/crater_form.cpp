#include "landform/placed/crater_form.h"

#include "core/math.h"

namespace hogback {
namespace {

/// The rim's height and the depth are about those of Meteor Crater, Arizona. The rest were chosen by eye.
/// Lengths are shares of the radius.
struct CraterTuning {
  static constexpr float kRimHeight = 0.1F;
  static constexpr float kDepth = 0.25F;
  static constexpr float kFloor = 0.36F;
  /// The rim is nearer or farther by this, and higher or lower by this share of its height.
  static constexpr float kOutOfRound = 0.08F;
  static constexpr float kUnevenRim = 0.3F;
  /// The rim follows the land after a blur of this sigma, and keeps this share of the land's own relief.
  static constexpr double kBlur = 0.6;
  static constexpr float kKeptRelief = 0.35F;
  /// Gullies cut at most this share of the depth, and have this multiple of the wall's mean slope.
  static constexpr float kGullyDepth = 0.2F;
  static constexpr float kGullySteepness = 1.5F;
};

}  // namespace

SunkCrater sink_crater(const Patch& patch, const CraterSettings& settings) {
  using Tuning = CraterTuning;
  const auto radius = static_cast<float>(settings.radius);
  const Field& land = patch.land();
  const Field smooth = patch.blurred(land, Tuning::kBlur * radius);
  const Field lobes = patch.noise(1.1 * radius, 5, 0.6, "lobes");
  const Field uneven = patch.noise(1.4 * radius, 5, 0.6, "rim");
  const Field away = patch.nearest({&settings.middle, 1}, kCraterReach * radius).distance;
  const Field rim = map_cells(patch.size(), [&](std::size_t i) {
    return math::mix(smooth[i], land[i], Tuning::kKeptRelief) +
           Tuning::kRimHeight * radius * (1 + Tuning::kUnevenRim * uneven[i]);
  });
  SunkCrater crater{{}, Marks(patch.size()), 0, {}};
  float lowest = kMaxHeight;
  float highest = -kMaxHeight;
  for (int degrees = 0; degrees < 360; degrees += 5) {
    crater.rim.push_back(settings.middle +
                         Point{math::cos_degrees(degrees), math::sin_degrees(degrees)} * radius);
    lowest = std::min(lowest, value_at(rim, patch.frame(), crater.rim.back()));
    highest = std::max(highest, value_at(rim, patch.frame(), crater.rim.back()));
  }
  const float lift = settings.height ? *settings.height - highest : 0;
  const float depth = settings.depth.value_or(Tuning::kDepth * radius);
  crater.floor_level = lowest + lift - depth;
  Regrading plan{Field(patch.size()), Field(patch.size()), Field(patch.size()), Field(patch.size()),
                 Marks(patch.size())};
  const Field held_room = patch.room();
  constexpr auto kReach = static_cast<float>(kCraterReach);
  for_cells(land.cells(), [&](std::size_t i) {
    const float out =
        away[i] / radius * (1 + Tuning::kOutOfRound * lobes[i] * (1 - away[i] / (kReach * radius)));
    const float up = std::max(out - Tuning::kFloor, 0.0F) / (1 - Tuning::kFloor);
    const float rest = std::max(kReach - out, 0.0F) / (kReach - 1);
    // The ejecta thin with about the cube of the distance (McGetchin, Settle and Head 1973).
    const float change =
        out < 1 ? math::mix(crater.floor_level, rim[i] + lift, up * (0.35F + 0.65F * up)) - land[i]
                : (rim[i] + lift - land[i]) * rest * rest * rest;
    crater.floor[i] = plan.outlets[i] = up <= 0 && std::abs(change) <= held_room[i] ? 1 : 0;
    plan.guess[i] = plan.most[i] = away[i] < kReach * radius ? change : 0;
    // The rim itself is hardly notched.
    const float room = out < 1 ? up * (1 - up) * 4 : 4 * rest * (1 - rest);
    plan.least[i] =
        plan.most[i] - (away[i] < kReach * radius ? room * depth * (out < 1 ? Tuning::kGullyDepth : 1) : 0);
    plan.steepness[i] = Tuning::kGullySteepness *
                        (out < 1 ? (rim[i] + lift - crater.floor_level) / (radius * (1 - Tuning::kFloor))
                                 : 1.5F * std::abs(rim[i] + lift - smooth[i]) / radius * rest);
    plan.steepness[i] = std::max(plan.steepness[i], 0.0F);
  });
  plan.sinking = map_cells(patch.size(), [&](std::size_t i) {
    return away[i] < radius ? -land[i] : std::min(plan.most[i], 0.0F);
  });
  plan.steepest = std::max(1.0F, 4 * depth / radius);
  plan.coarsest_cell = radius / 14;
  plan.finest_cell = radius / 60;
  crater.ground = regrade(patch, std::move(plan));
  return crater;
}

}  // namespace hogback
