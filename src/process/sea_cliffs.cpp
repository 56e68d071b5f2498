#include "process/sea_cliffs.h"

#include "core/statistics.h"
#include "process/envelope.h"
#include "process/held_ground.h"
#include "process/joints.h"
#include "process/sampling.h"
#include "process/wave_exposure.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct CliffTuning {
  /// A cliff of this many metres retreats half as fast as a low one.
  static constexpr float kHalvingHeight = 350;
  /// The hardest rock resists this many times more, and a joint this many times less.
  static constexpr float kHardRock = 4;
  static constexpr float kJointed = 9;
  /// Noise of this many joint spacings varies the resistance by e to this power.
  static constexpr double kBayLength = 4;
  static constexpr double kBays = 0.55;
  /// Where noise of this many spacings passes the threshold, a core of sound rock resists this many times
  /// more.
  static constexpr double kCoreLength = 0.9;
  static constexpr float kCoreFrom = 0.55F;
  static constexpr float kCoreFull = 0.85F;
  static constexpr float kCore = 14;
  /// The platform's depth in metres at the cliff, its slope, and the height of its reefs.
  static constexpr float kPlatformDepth = 0.8F;
  static constexpr float kPlatformSlope = 0.02F;
  static constexpr float kReefs = 1.3F;
  /// Metres under which waves cut no more.
  static constexpr float kWaveBase = 10;
  /// Noise varies the slope of the cliff by e to this power.
  static constexpr double kButtresses = 0.6;
};

}  // namespace

Marks open_sea(const Field& height, float sea_level) {
  Marks low = mark_cells(height.size(), [&](std::size_t i) { return height[i] <= sea_level; });
  flood_from_edge(low);
  return mark_cells(height.size(), [&](std::size_t i) { return low[i] == 2; });
}

void cut_cliffs(Ground& ground, const CliffSettings& settings, const NoiseSource& noise) {
  using Tuning = CliffTuning;
  const Grid& grid = ground.grid;
  const Field& height = ground.height;
  const Marks sea = open_sea(height, settings.sea_level);
  const Field exposure = wave_exposure(sea, grid, settings.wind);
  const Field joints = joint_weakness(noise, settings.joints);
  const Field bays = noise("bays", Tuning::kBayLength * settings.joints, 6, 0.65);
  const Field cores = noise("cores", Tuning::kCoreLength * settings.joints, 4, 0.55);
  const Field slowness = map_cells(grid.size, [&](std::size_t i) {
    const float rock = (1 + Tuning::kHardRock * ground.rock.hardness(i, settings.sea_level)) *
                       static_cast<float>(math::exp(Tuning::kBays * bays[i])) *
                       (1 + Tuning::kCore * math::smoothstep(Tuning::kCoreFrom, Tuning::kCoreFull,
                                                             cores[i] + 0.3F * bays[i])) /
                       (1 + Tuning::kJointed * joints[i] * joints[i]);
    const float mass = 1 + std::max(height[i] - settings.sea_level, 0.0F) / Tuning::kHalvingHeight;
    return rock * mass / (exposure[i] * ground.strength_at(i) + 1e-3F);
  });
  Field arrival = map_cells(grid.size, [&](std::size_t i) { return sea[i] != 0 ? 0 : kUnreached; });
  limit_rise(arrival, slowness, grid, settings.retreat);
  noise.progress.report(0.5);

  // A cell at the front starts the cliff by how far the front has passed it, so that the cliff has no stairs.
  const auto cell = static_cast<float>(grid.widest_cell());
  const Marks gone = mark_cells(grid.size, [&](std::size_t i) { return arrival[i] < settings.retreat; });
  const Field offshore =
      proximity(mark_cells(grid.size, [&](std::size_t i) { return gone[i] == 0; })).distance;
  const Field buttresses = noise("buttresses", settings.joints, 4, 0.7);
  const Field slope = map_cells(grid.size, [&](std::size_t i) {
    return settings.cliff_slope * static_cast<float>(math::exp(Tuning::kButtresses * buttresses[i])) *
           math::mix(0.25F, 1, math::smoothstep(0.05F, 0.5F, exposure[i]));
  });
  Field cliff = map_cells(grid.size, [&](std::size_t i) {
    if (gone[i] == 0) return kUnreached;
    return settings.sea_level -
           slope[i] * std::min((settings.retreat - arrival[i]) / slowness[i], 0.6F * cell);
  });
  limit_rise(cliff, slope, grid, statistics(height).max);
  const Field from_land =
      proximity(mark_cells(grid.size, [&](std::size_t i) { return sea[i] == 0; })).distance;
  const auto outer = static_cast<float>(std::max(settings.joints, 4.0 * cell));
  Field cut = map_cells(grid.size, [&](std::size_t i) {
    const float depth = Tuning::kPlatformDepth +
                        std::min(Tuning::kPlatformSlope * cell * offshore[i], float{Tuning::kWaveBase}) +
                        Tuning::kReefs * (3 * joints[i] - cores[i]);
    const float platform = settings.sea_level - std::max(depth, 0.1F);
    return math::mix(std::min(height[i], std::max(cliff[i], platform)), height[i],
                     math::smoothstep(0, 2 * outer, cell * from_land[i]));
  });
  // The old shore must leave no step on the sea floor.
  const Field smooth =
      blur_by(map_cells(grid.size, [&](std::size_t i) { return std::min(cut[i], settings.sea_level); }), grid,
              outer / 5);
  const Field from_sea = proximity(sea).distance;
  for_cells(cut.cells(), [&](std::size_t i) {
    if (gone[i] == 0 || cut[i] > settings.sea_level) return;
    const float eased =
        math::mix(smooth[i], cut[i], math::smoothstep(0, outer, cell * (from_land[i] + from_sea[i])));
    cut[i] = std::min(eased, height[i]);
  });
  reshape(ground, cut);
}

}  // namespace hogback
