#include "landform/local/soil.h"

#include "core/hash.h"
#include "kernels/value_runs.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Lengths are
/// in metres.
struct SoilTuning {
  static constexpr double kSwellLength = 31;
  static constexpr double kHummockLength = 21;
  static constexpr double kGrainLength = 9;
  static constexpr double kGritLength = 0.95;
  static constexpr double kPatchLength = 190;
  /// Real ground is uneven from one sample to the next, so grain goes on down to this many cells.
  static constexpr double kFinestGrain = 0.9;

  /// The height of the swells anywhere, and what a floor and each unit of rugged slope add to it.
  static constexpr float kSwells = 0.025F;
  static constexpr float kFloorSwells = 0.08F;
  static constexpr float kSteepSwells = 0.1F;
  /// The same for the hummocks and hollows that roots, burrows and frost leave.
  static constexpr float kHummocks = 0.12F;
  static constexpr float kSteepHummocks = 1.1F;
  /// The same for the grain, and the share of that for grit.
  static constexpr float kGrain = 0.045F;
  static constexpr float kSteepGrain = 0.13F;
  static constexpr float kStonyGrain = 0.045F;
  static constexpr float kGrit = 0.55F;
};

}  // namespace

void roughen(const Tile& tile, const World& world, const GroundSettings& settings, const RockCover& rock,
             const Plane& floor, const Plane& bed, Plane& height) {
  using Tuning = SoilTuning;
  if (tile.is_all(world.strength, 0)) return;
  const Plane swells = tile.noise({Tuning::kSwellLength, 3, 0.42, hash(settings.seed, "swells")});
  const Plane hummocks = tile.noise({Tuning::kHummockLength, 3, 0.7, hash(settings.seed, "hummocks")});
  const Plane grain =
      tile.noise({Tuning::kGrainLength, 3, 1.05, hash(settings.seed, "grain"), Tuning::kFinestGrain});
  const Plane grit =
      tile.noise({Tuning::kGritLength, 3, 0.5, hash(settings.seed, "grit"), Tuning::kFinestGrain});
  const Plane patches = tile.noise({Tuning::kPatchLength, 5, 0.6, hash(settings.seed, "rough patches")});
  const Plane slope = tile.spline(world.slope);
  const Plane strength = tile.spline(world.strength);
  const Plane rugged = tile.spline(world.ruggedness);
  wide_loop(0, kTileCells,
            [z = height.data(), swells = swells.data(), hummocks = hummocks.data(), grain = grain.data(),
             grit = grit.data(), patches = patches.data(), slope = slope.data(), strength = strength.data(),
             rugged = rugged.data(), floor = floor.data(), bed = bed.data(), talus = rock.talus.data(),
             bare = rock.outcrop.data(), scale = settings.roughness](std::size_t i) {
              // Most ground is calm, and a little is much rougher, within a crisp edge.
              const float patch = 0.55F + 0.25F * branchless_smoothstep(-0.8F, 0.3F, patches[i]) +
                                  0.6F * branchless_smoothstep(0.5F, 0.62F, patches[i]);
              const float steep = std::min(slope[i], 0.8F) * (1 - floor[i]) * (0.6F + 0.65F * rugged[i]) *
                                  (1 - 0.7F * talus[i]);
              const float swelling =
                  Tuning::kSwells + Tuning::kFloorSwells * floor[i] + Tuning::kSteepSwells * steep;
              const float graininess =
                  Tuning::kGrain + Tuning::kSteepGrain * steep + Tuning::kStonyGrain * (talus[i] + bare[i]);
              // The square leaves most of the ground level, and the hummocks apart.
              const float hummock =
                  (Tuning::kHummocks + Tuning::kSteepHummocks * steep) * hummocks[i] * std::abs(hummocks[i]);
              z[i] += scale * std::max(strength[i], 0.0F) * (1 - bed[i]) * patch *
                      (swelling * swells[i] + hummock + graininess * (grain[i] + Tuning::kGrit * grit[i]));
            });
}

}  // namespace hogback::local
