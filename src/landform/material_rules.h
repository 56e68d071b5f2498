// The rules that choose what covers one cell: rock, scree, sand, mud, grass or snow.
//
// Each rule is a smooth threshold on slope, concavity or a layer, made ragged by a broad and a fine noise. A
// pair of constants named From and Full gives the values at which a rule starts to act and acts fully. The
// rules imitate the look of real ground, and are neither a physical model nor fitted to land-cover data.
// They have no branches, so that a wide loop can inline and vectorise them.
#pragma once

#include <algorithm>
#include <array>

#include "core/layers.h"
#include "kernels/value_runs.h"

namespace hogback {

/// Rock is bare where the slope, plus the terms below, passes `rock_angle`. The values were chosen by eye.
struct BareRockRule {
  /// Concavity counts up to this size, here and in the rules for streams and grass.
  static constexpr float kMaxConcavity = 0.3F;
  /// Degrees added for each unit of the two noises.
  static constexpr float kFineNoise = 2.5F;
  static constexpr float kBroadNoise = 3;
  /// Degrees added on deeply worn ground, and the wear, in units of `sediment`, that adds half as many.
  static constexpr float kWorn = 4;
  static constexpr float kHalfWorn = 10;
  /// Degrees taken off for a concavity of 1, and under a full cover of deposit.
  static constexpr float kConcavity = 25;
  static constexpr float kBuried = 4;
  /// Degrees added on the hardest rock.
  static constexpr float kHardness = 10;
  /// Degrees to each side of `rock_angle` over which soil gives way to rock.
  static constexpr float kBlend = 3;
};

/// Where sediment hides the soil. The values were chosen by eye.
struct DepositRule {
  /// Deposit starts to show at this share of `sediment`.
  static constexpr float kThinnest = 0.1F;
  /// The shares by which the two noises vary its thickness.
  static constexpr float kBroadNoise = 0.5F;
  static constexpr float kFineNoise = 0.7F;
  /// A shore turns to marsh between this many metres of deposit and one metre, as far as `vegetation` times
  /// the factor allows.
  static constexpr float kMarshFrom = 0.3F;
  static constexpr float kMarshPlants = 2;
};

/// Where the shore is bare. Heights above the sea are in patch sizes. The values were chosen by eye.
struct BeachRule {
  /// The height at which the beach ends, and how far the fine noise moves that.
  static constexpr float kTop = 0.006F;
  static constexpr float kFineNoise = 0.003F;
  /// Metres. Larger patches make the beach no higher.
  static constexpr float kLargestPatch = 100.0F;
};

/// What covers a dry river bed. Distances are in patch sizes; `bar` is the convexity of the smoothed ground.
/// The values were chosen by eye.
struct WashRule {
  /// How far sand spills beyond the bed's edge, and how far the noises move that.
  static constexpr float kFringe = 0.15F;
  static constexpr float kFringeFineNoise = 0.16F;
  static constexpr float kFringeBroadNoise = 0.1F;
  /// Islands start, and are fully allowed, this far inside the edge.
  static constexpr float kIslandInsetFrom = 0.15F;
  static constexpr float kIslandInsetFull = 0.3F;
  /// The range of the score that makes an island, and the weights of the noises and of `bar` in it.
  static constexpr float kIslandFrom = 0.2F;
  static constexpr float kIslandFull = 0.45F;
  static constexpr float kIslandNoise = 0.25F;
  static constexpr float kIslandBar = 14;
  /// The share of an island that is soil.
  static constexpr float kIslandSoil = 0.85F;
  /// The largest share of gravel on a bar, the range of the score that lays it, and the weights in that
  /// score.
  static constexpr float kGravel = 0.8F;
  static constexpr float kGravelFrom = -0.1F;
  static constexpr float kGravelFull = 0.5F;
  static constexpr float kGravelFineNoise = 0.5F;
  static constexpr float kGravelBar = 30;
  /// The largest share of mud in a hollow, the score that lays all of it, and the weights in that score.
  static constexpr float kMud = 0.55F;
  static constexpr float kMudFull = 0.07F;
  static constexpr float kMudFineNoise = 0.02F;
  static constexpr float kMudBroadNoise = 0.03F;
};

/// The sediment that lines streams. Sizes are those of MaterialInputs::streams. The values were chosen by
/// eye.
struct StreamBedRule {
  /// The largest share of the ground that it covers, the sizes over which it appears, and the share by which
  /// the fine noise varies the size.
  static constexpr float kCover = 0.65F;
  static constexpr float kSizeFrom = 0.15F;
  static constexpr float kSizeFull = 0.7F;
  static constexpr float kFineNoise = 0.6F;
  /// The range of concavity over which it appears, so that it keeps to the channel.
  static constexpr float kConcavityFrom = 0.02F;
  static constexpr float kConcavityFull = 0.12F;
  /// The sizes over which a river opens a gap in the plants, and the largest share that it clears.
  static constexpr float kClearingFrom = 1.1F;
  static constexpr float kClearingFull = 2.2F;
  static constexpr float kClearing = 0.7F;
};

/// Where loose ground is scree and not sand. The values were chosen by eye.
struct ScreeRule {
  /// The range of slopes, in degrees, and the degrees added for each unit of the fine noise.
  static constexpr float kSlopeFrom = 14;
  static constexpr float kSlopeFull = 24;
  static constexpr float kFineNoise = 4;
};

/// Where soil is green. The values were chosen by eye.
struct GrassRule {
  /// The range of `vegetation` over which grass closes, and the share by which the fine noise varies it.
  static constexpr float kPlantsFrom = 0.08F;
  static constexpr float kPlantsFull = 0.42F;
  static constexpr float kPlantsFineNoise = 0.25F;
  /// The range of `vegetation` over which plants hide rock too.
  static constexpr float kOverRockFrom = 0.3F;
  static constexpr float kOverRockFull = 0.7F;
  /// Without `vegetation`, grass grows where a score is positive. These are half the width of the blend, and
  /// the weights of `cover`, the noises and concavity in the score.
  static constexpr float kGuessBlend = 0.4F;
  static constexpr float kGuessCover = 2.4F;
  static constexpr float kGuessBroadNoise = 0.45F;
  static constexpr float kGuessFineNoise = 0.5F;
  static constexpr float kGuessConcavity = 1.5F;
  /// The degrees of slope that take 1 off that score.
  static constexpr float kGuessSlope = 70;
};

/// Where blown sand hides the ground. The values were chosen by eye.
struct DriftRule {
  /// The range of `loose_sand`, in metres.
  static constexpr float kDepthFrom = 0.3F;
  static constexpr float kDepthFull = 2.5F;
};

/// All that the rules read, for a run of cells. The pointers from `rock_angle` on hold the parameters and
/// layers of those names.
struct MaterialInputs {
  float patch_size;  ///< metres
  float sediment;    ///< the metres of deposit that hide the grass
  float sea_level;
  float has_vegetation;  ///< 1 or 0, so that the rules need no branch
  const float* height;
  const float* concavity;
  const float* smooth_concavity;
  const float* slope;    ///< degrees
  const float* streams;  ///< 0 away from streams, and growing with the root of the drained area
  const float* broad_noise;
  const float* fine_noise;
  const float* hardness;  ///< of the rock at the surface, from 0 to 1
  const float *rock_angle, *cover;
  const float *deposit, *wear, *boulders, *wash, *wash_distance, *vegetation, *snow_cover, *loose_sand;
};

/// The weights of one cell, in the order of kMaterials. They add up to 1.
inline std::array<float, kMaterials.size()> material_shares(const MaterialInputs& inputs, std::size_t i) {
  const float slope = inputs.slope[i];
  const float broad = inputs.broad_noise[i];
  const float fine = inputs.fine_noise[i];
  const float concavity = std::clamp(inputs.concavity[i], -float{BareRockRule::kMaxConcavity},
                                     float{BareRockRule::kMaxConcavity});
  const float bar = -inputs.smooth_concavity[i];
  const float outside = inputs.wash_distance[i] / inputs.patch_size;
  const float sediment = inputs.sediment;
  const float wear = std::max(inputs.wear[i], 0.0F);

  // Find where rock is bare, and then where loose sediment lies: on shores, in washes and along streams.
  const float buried = branchless_smoothstep(
      DepositRule::kThinnest, 1,
      inputs.deposit[i] / sediment * (1 + DepositRule::kBroadNoise * broad + DepositRule::kFineNoise * fine));
  const float bareness = slope + BareRockRule::kFineNoise * fine + BareRockRule::kBroadNoise * broad +
                         BareRockRule::kWorn * wear / (wear + BareRockRule::kHalfWorn * sediment) -
                         BareRockRule::kConcavity * concavity - BareRockRule::kBuried * buried +
                         BareRockRule::kHardness * inputs.hardness[i];
  const float rock = std::max(
      branchless_smoothstep(-BareRockRule::kBlend, BareRockRule::kBlend, bareness - inputs.rock_angle[i]),
      std::clamp(inputs.boulders[i], 0.0F, 1.0F));

  const float shore =
      1 - branchless_smoothstep(0, BeachRule::kTop,
                                (inputs.height[i] - inputs.sea_level) /
                                        std::min(inputs.patch_size, float{BeachRule::kLargestPatch}) -
                                    BeachRule::kFineNoise * fine);
  const float wash = std::max(std::clamp(inputs.wash[i], 0.0F, 1.0F),
                              1 - branchless_smoothstep(0, WashRule::kFringe,
                                                        outside - WashRule::kFringeFineNoise * fine -
                                                            WashRule::kFringeBroadNoise * broad));
  // The tops of the bars in a wide bed are flooded too seldom to stay bare.
  const float island =
      branchless_smoothstep(WashRule::kIslandInsetFrom, WashRule::kIslandInsetFull, -outside) *
      branchless_smoothstep(WashRule::kIslandFrom, WashRule::kIslandFull,
                            WashRule::kIslandNoise * (broad + fine) + WashRule::kIslandBar * bar);
  const float marsh = branchless_smoothstep(DepositRule::kMarshFrom, 1, inputs.deposit[i]) *
                      std::clamp(DepositRule::kMarshPlants * inputs.vegetation[i], 0.0F, 1.0F);
  const float bed = std::max(shore * (1 - marsh), wash) * (1 - WashRule::kIslandSoil * island);
  const float stream =
      StreamBedRule::kCover *
      branchless_smoothstep(StreamBedRule::kSizeFrom, StreamBedRule::kSizeFull,
                            inputs.streams[i] * (1 + StreamBedRule::kFineNoise * fine)) *
      branchless_smoothstep(StreamBedRule::kConcavityFrom, StreamBedRule::kConcavityFull, concavity);
  const float loose = std::max(std::max(bed, buried), stream);

  // Split the sediment into scree, mud and sand, and the soil into grass and mud.
  const float stony =
      std::max(branchless_smoothstep(ScreeRule::kSlopeFrom, ScreeRule::kSlopeFull,
                                     slope + ScreeRule::kFineNoise * fine) *
                   (1 - bed),
               WashRule::kGravel * bed *
                   branchless_smoothstep(WashRule::kGravelFrom, WashRule::kGravelFull,
                                         WashRule::kGravelFineNoise * fine + WashRule::kGravelBar * bar));
  const float muddy =
      WashRule::kMud * bed *
      branchless_smoothstep(0, WashRule::kMudFull,
                            WashRule::kMudFineNoise * fine + WashRule::kMudBroadNoise * broad - bar);
  const float plants = inputs.vegetation[i];
  const float grown = branchless_smoothstep(GrassRule::kPlantsFrom, GrassRule::kPlantsFull,
                                            plants * (1 + GrassRule::kPlantsFineNoise * fine));
  const float guessed =
      branchless_smoothstep(-GrassRule::kGuessBlend, GrassRule::kGuessBlend,
                            GrassRule::kGuessCover * (inputs.cover[i] - 0.5F) +
                                GrassRule::kGuessBroadNoise * broad + GrassRule::kGuessFineNoise * fine +
                                GrassRule::kGuessConcavity * concavity - slope / GrassRule::kGuessSlope);
  const float green = inputs.has_vegetation * grown + (1 - inputs.has_vegetation) * guessed;
  // Plants take hold on sediment and rock too, though not on a beach or a wash.
  const float overgrown = grown * (1 - bed);
  const float bare = rock * (1 - overgrown * branchless_smoothstep(GrassRule::kOverRockFrom,
                                                                   GrassRule::kOverRockFull, plants));
  const float exposed_sediment = std::max(
      loose * (1 - overgrown), overgrown *
                                   branchless_smoothstep(StreamBedRule::kClearingFrom,
                                                         StreamBedRule::kClearingFull, inputs.streams[i]) *
                                   StreamBedRule::kClearing);
  // Snow lies over everything, then blown sand; rock, sediment and soil share what is left.
  const float snow = std::clamp(inputs.snow_cover[i], 0.0F, 1.0F);
  const float drift =
      (1 - snow) * branchless_smoothstep(DriftRule::kDepthFrom, DriftRule::kDepthFull, inputs.loose_sand[i]);
  const float soft_ground = (1 - snow - drift) * (1 - bare);
  return {(1 - snow - drift) * bare,
          soft_ground * exposed_sediment * stony,
          soft_ground * exposed_sediment * (1 - stony) * (1 - muddy) + drift,
          soft_ground * (exposed_sediment * (1 - stony) * muddy + (1 - exposed_sediment) * (1 - green)),
          soft_ground * (1 - exposed_sediment) * green,
          snow};
}

/// What the pass `ground` lays bare. The values were chosen by eye.
struct GroundCoverRule {
  /// The share of talus that is bare stones, and how much of that thick `vegetation` hides.
  static constexpr float kTalus = 0.9F;
  static constexpr float kOvergrownTalus = 0.85F;
  /// The degrees of slope over which an outcrop loses its soil, and over which it sheds snow.
  static constexpr float kSoilFrom = 18;
  static constexpr float kSoilFull = 36;
  static constexpr float kSnowFrom = 36;
  static constexpr float kSnowFull = 50;
  /// The degrees added to both for each unit of the fine noise.
  static constexpr float kFineNoise = 5;
  /// The share of a bed that is gravel, and not mud, and how far the fine noise varies it.
  static constexpr float kGravel = 0.6F;
  static constexpr float kGravelNoise = 0.3F;
};

/// Lays talus, then outcrops, then stream beds and roads over the weights of cell `i`. They still add up
/// to 1.
inline std::array<float, kMaterials.size()> with_ground_cover(std::array<float, kMaterials.size()> shares,
                                                              const MaterialInputs& inputs, std::size_t i,
                                                              float bed, float outcrop, float talus) {
  using Rule = GroundCoverRule;
  const auto unit = [](float value) { return std::min(std::max(value, 0.0F), 1.0F); };
  // Moves a share of every material but snow, and a share of the snow, to one material.
  const auto cover = [&](std::size_t material, float share, float snow_share) {
    float moved = snow_share * shares[5];
    shares[5] -= moved;
#pragma GCC unroll 5
    for (std::size_t m = 0; m < 5; ++m) {
      moved += share * shares[m];
      shares[m] -= share * shares[m];
    }
    shares[material] += moved;
  };
  const float slope = inputs.slope[i] + Rule::kFineNoise * inputs.fine_noise[i];
  cover(1, unit(talus) * Rule::kTalus * (1 - Rule::kOvergrownTalus * unit(inputs.vegetation[i])), 0);
  cover(0, unit(outcrop) * branchless_smoothstep(Rule::kSoilFrom, Rule::kSoilFull, slope),
        unit(outcrop) * branchless_smoothstep(Rule::kSnowFrom, Rule::kSnowFull, slope));
  cover(3, unit(bed), 0);
  cover(1, unit(bed) * unit(Rule::kGravel + Rule::kGravelNoise * inputs.fine_noise[i]), 0);
  return shares;
}

}  // namespace hogback
