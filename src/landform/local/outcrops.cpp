#include "landform/local/outcrops.h"

#include "core/hash.h"
#include "kernels/value_runs.h"
#include "landform/local/bedding.h"
#include "landform/local/boulders.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted. Lengths are
/// in metres.
struct OutcropTuning {
  /// Rock has its full relief this far above a stream.
  static constexpr float kStreamClearance = 6;
  /// In a cliff, blocks are taller than elsewhere by this factor, and move it sideways by this multiple of
  /// their relief.
  static constexpr float kColumns = 6.7F;
  static constexpr float kButtresses = 1.4F;
  /// Along stretches of this many of the world's cells, it parts into two tiers, up to this many cells apart.
  static constexpr double kLedgeLength = 36;
  static constexpr double kLedge = 7;

  /// What is added to the exposure for each unit of the hard bands, of patches, and of a spur's height, and
  /// the wavelength of the patches. That unit of height is a share of the world's cell.
  static constexpr float kBandExposure = 0.6F;
  static constexpr float kPatchExposure = 0.45F;
  static constexpr float kSpurExposure = 0.5F;
  static constexpr double kPatchLength = 170;
  static constexpr double kSpurHeight = 0.25;
  /// The mantle lies this far above the rock for each unit of exposure under 0.
  static constexpr float kMantle = 2.2F;
  /// Under that mantle, hard bands still make benches of this height for each unit of slope.
  static constexpr float kBenches = 3.5F;
  /// Weathering leaves knobs of this wavelength and height, whatever the joints.
  static constexpr double kKnobLength = 32;
  static constexpr float kKnobs = 2.3F;
  /// Boulders lie in patches of this wavelength.
  static constexpr double kRubbleLength = 60;
};

/// Returns 1 on each hard bed.
Plane raise_cliffs(const Tile& tile, const World& world, const Bedding& bedding, const Plane& slope,
                   const Plane& strength, std::uint64_t seed, Plane& height) {
  const Rock rock = world.rock.changed([&](const Field& layer) {
    const Plane plane = tile.linear(layer);
    Field values({kTileSide, kTileSide});
    std::copy(plane.begin(), plane.end(), values.data());
    return values;
  });
  Plane plane(kTileCells);
  rock.hardened(0, height, plane.data());
  const Plane jointed = bedding.blocks(
      map_tile([z = plane.data()](std::size_t i) { return z[i] / OutcropTuning::kColumns; }), strength, 0);
  const double cell = world.grid.widest_cell();
  const Plane splits = tile.noise({OutcropTuning::kLedgeLength * cell, 3, 0.45, hash(seed, "ledges")});
  const Plane shares = tile.noise({3 * OutcropTuning::kLedgeLength * cell, 1, 1, hash(seed, "tiers")});
  const Plane soft = std::exchange(height, level_plane(0));
  Plane bare = level_plane(0);
  Plane weights(kTileCells);
  Plane shifts(kTileCells);
  Plane hardness(kTileCells);
  for (const bool lower : {true, false}) {
    wide_loop(0, kTileCells,
              [lower, widest = static_cast<float>(OutcropTuning::kLedge * cell), slope = slope.data(),
               strength = strength.data(), splits = splits.data(), shares = shares.data(),
               jointed = jointed.data(), soft = soft.data(), weights = weights.data(), shifts = shifts.data(),
               tier = plane.data()](std::size_t i) {
                const float rise = slope[i] * strength[i];
                const float ledge = rise * widest * std::min(std::max(splits[i] + 0.2F, 0.0F), 1.0F);
                const float share = 0.5F + 0.3F * std::min(std::max(float{shares[i]}, -1.0F), 1.0F);
                weights[i] = lower ? share : 1 - share;
                // In a soft bed, adding this and taking it off again changes nothing.
                shifts[i] =
                    OutcropTuning::kButtresses * rise * jointed[i] + (lower ? share - 1 : share) * ledge;
                tier[i] = soft[i] + shifts[i];
              });
    rock.hardened(0, plane, plane.data());
    rock.bed_hardness(0, plane, hardness.data());
    wide_loop(0, kTileCells,
              [z = height.data(), bare = bare.data(), weights = weights.data(), shifts = shifts.data(),
               tier = plane.data(), hardness = hardness.data()](std::size_t i) {
                z[i] += weights[i] * (tier[i] - shifts[i]);
                bare[i] = std::max(float{bare[i]}, branchless_smoothstep(0.3F, 0.6F, hardness[i]));
              });
  }
  return bare;
}

void expose_bedrock(const Tile& tile, std::uint64_t seed, const Bedding& bedding, const Plane& exposure,
                    const Plane& strength, Plane& bare, Plane& height) {
  if (std::all_of(exposure.begin(), exposure.end(), [](float value) { return value <= -1; })) return;
  const Plane rock = bedding.blocks(height, exposure, -1);
  const Plane knobs = tile.noise({OutcropTuning::kKnobLength, 5, 0.62, hash(seed, "knobs")});
  wide_loop(0, kTileCells,
            [z = height.data(), rock = rock.data(), knobs = knobs.data(), exposure = exposure.data(),
             strength = strength.data(), bare = bare.data()](std::size_t i) {
              const float size = branchless_smoothstep(-1, 0.8F, exposure[i]) * strength[i];
              const float bedrock = size * (rock[i] + OutcropTuning::kKnobs * knobs[i] * std::abs(knobs[i])) +
                                    OutcropTuning::kMantle * std::min(exposure[i], 0.0F);
              const float mantle = -size * OutcropTuning::kMantle * std::max(exposure[i], 0.0F);
              z[i] += std::max(bedrock, mantle);
              bare[i] = std::max(bare[i], branchless_smoothstep(0, 0.25F, bedrock - mantle));
            });
}

void scatter_boulders(const Tile& tile, const Plane& supply, const Plane& strength, std::uint64_t seed,
                      Plane& bare, Plane& height) {
  constexpr float kLeastSupply = 0.1F;
  if (std::all_of(supply.begin(), supply.end(), [](float value) { return value <= kLeastSupply; })) return;
  const Plane rubble = tile.noise({OutcropTuning::kRubbleLength, 3, 0.7, hash(seed, "rubble")});
  const Plane abundance = map_tile([supply = supply.data(), rubble = rubble.data(),
                                    strength = strength.data(), bare = bare.data()](std::size_t i) {
    return branchless_smoothstep(kLeastSupply, 0.7F, supply[i]) *
           branchless_smoothstep(-0.5F, 0.9F, rubble[i]) * strength[i] * (1 - 0.7F * bare[i]);
  });
  const Plane stones = boulders(tile, abundance, seed);
  wide_loop(0, kTileCells, [z = height.data(), stones = stones.data(), bare = bare.data()](std::size_t i) {
    z[i] += stones[i];
    bare[i] = std::max(bare[i], branchless_smoothstep(0, 0.2F, stones[i]));
  });
}

}  // namespace

RockCover add_rock(const Tile& tile, const World& world, std::uint64_t seed, Hillsides& land) {
  using Tuning = OutcropTuning;
  if (!world.rock.bedded() && tile.is_all(world.strength, 0)) return {level_plane(0), level_plane(0)};
  const Bedding bedding(tile, world.rock.bedded(), seed);
  const Plane slope = tile.spline(world.slope);
  Plane strength = tile.spline(world.strength);
  wide_loop(0, kTileCells, [strength = strength.data(), room = land.room.data()](std::size_t i) {
    strength[i] = branchless_smoothstep(0, 1, strength[i]) *
                  branchless_smoothstep(0, Tuning::kStreamClearance, room[i]);
  });
  Plane bare = world.rock.bedded() ? raise_cliffs(tile, world, bedding, slope, strength, seed, land.height)
                                   : level_plane(0);

  // From -1 on a spur to 1 in a gully.
  const Plane sunk = map_tile(
      [cut = land.cut.data(), unit = static_cast<float>(Tuning::kSpurHeight * world.grid.widest_cell())](
          std::size_t i) { return std::min(std::max(cut[i] / unit, -1.0F), 1.0F); });
  const Plane patches = tile.noise({Tuning::kPatchLength, 4, 0.65, hash(seed, "outcrops")});
  const Plane bands = bedding.bands(land.height);
  const Plane rugged = tile.spline(world.ruggedness);
  Plane exposure = tile.spline(world.exposure);
  wide_loop(0, kTileCells,
            [exposure = exposure.data(), bands = bands.data(), patches = patches.data(),
             sunk = sunk.data()](std::size_t i) {
              exposure[i] += Tuning::kBandExposure * bands[i] + Tuning::kPatchExposure * patches[i] -
                             Tuning::kSpurExposure * sunk[i];
            });
  wide_loop(0, kTileCells,
            [z = land.height.data(), bands = bands.data(), patches = patches.data(), slope = slope.data(),
             strength = strength.data(), rugged = rugged.data()](std::size_t i) {
              z[i] += Tuning::kBenches * std::min(slope[i], 0.7F) * strength[i] *
                      branchless_smoothstep(0.05F, 0.35F, rugged[i]) *
                      branchless_smoothstep(-0.6F, 0.6F, patches[i]) * bands[i];
            });
  expose_bedrock(tile, seed, bedding, exposure, strength, bare, land.height);

  const Plane supply = tile.spline(world.talus);
  scatter_boulders(tile, supply, strength, seed, bare, land.height);
  Plane talus =
      map_tile([supply = supply.data(), bare = bare.data(), slope = slope.data(), strength = strength.data(),
                patches = patches.data(), sunk = sunk.data()](std::size_t i) {
        const float stones = supply[i] * (1 + 0.5F * (patches[i] + sunk[i]));
        return branchless_smoothstep(0.3F, 0.55F, stones) * branchless_smoothstep(0.25F, 0.45F, slope[i]) *
               (1 - bare[i]) * strength[i];
      });
  return {std::move(bare), std::move(talus)};
}

}  // namespace hogback::local
