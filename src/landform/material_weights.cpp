#include "landform/material_weights.h"

#include "filter/blur.h"
#include "filter/slope.h"
#include "kernels/value_runs.h"
#include "kernels/wide.h"
#include "landform/material_rules.h"
#include "landform/rock.h"
#include "mesh/solid_field.h"

namespace hogback {
namespace {

/// How the inputs of the rules are prepared. The values were chosen by eye.
struct MaterialFields {
  /// The map's width over the default `patches`, and over the default `sediment`.
  static constexpr double kPatchesAcross = 50;
  static constexpr float kWidthPerSediment = 1000;
  /// A stream has size 1 where it drains a square whose side is the map's width over this, and sizes stop at
  /// the limit.
  static constexpr double kStreamScale = 25;
  static constexpr float kLargestStream = 6.0F;
  /// The map's width over the blur of the streams, and the least blur in cells.
  static constexpr double kWidthPerStreamBlur = 600.0;
  static constexpr double kLeastStreamBlur = 0.6;
  /// Blurs in cells, of the concavity that finds bars and of the slope.
  static constexpr double kConcavityBlur = 3;
  static constexpr double kSlopeBlur = 0.7;
  /// The two noises. Frequencies are in features for each patch size.
  static constexpr float kBroadFrequency = 0.35F;
  static constexpr int kBroadOctaves = 2;
  static constexpr float kBroadGain = 0.6F;
  static constexpr float kFineFrequency = 2;
  static constexpr int kFineOctaves = 3;
  static constexpr float kFineGain = 0.75F;
  /// With `ground`, the default patches are at most this many cells, or else these metres, wide.
  static constexpr double kGroundPatchCells = 20;
  static constexpr double kGroundPatch = 16;
  /// Metres. This stands in for a missing sea level, and is so low that no land is beach.
  static constexpr float kNoSea = -1e12F;
};

double stream_blur(const Grid& grid, bool ground) {
  // The pass `ground` gives each bed its true width.
  return std::max(ground ? 0 : grid.place().map.longer_side() / MaterialFields::kWidthPerStreamBlur,
                  MaterialFields::kLeastStreamBlur);
}

double usual_patch(const Grid& grid, bool ground) {
  const double patch = grid.map_extent() / MaterialFields::kPatchesAcross;
  return ground ? std::min(patch, std::max(MaterialFields::kGroundPatchCells * grid.widest_cell(),
                                           MaterialFields::kGroundPatch))
                : patch;
}

/// The size of the stream on each cell, which grows with the root of the drained area. It is blurred, so
/// that a stream is more than one cell wide.
Field stream_sizes(const Terrain& terrain, bool ground) {
  const Varying flow = layer_or_absent(terrain, kFlow);
  const auto scale = static_cast<float>(MaterialFields::kStreamScale / terrain.grid().map_extent());
  const Field size = map_cells_wide(terrain.size(), [scale, area = Values(flow)](std::size_t i) {
    return std::min(std::sqrt(std::max(area[i], 0.0F)) * scale, float{MaterialFields::kLargestStream});
  });
  return blur(size, stream_blur(terrain.grid(), ground));
}

}  // namespace

std::array<Field, kMaterials.size()> material_weights(const Terrain& terrain,
                                                      const MaterialSettings& settings, std::uint64_t seed,
                                                      const Progress& progress) {
  constexpr std::size_t kRunCells = 4096;
  const auto extent = static_cast<float>(terrain.grid().map_extent());
  const float patch =
      settings.patches.value_or(static_cast<float>(usual_patch(terrain.grid(), settings.ground)));
  const Field& height = terrain.height();
  const Field& concavity = terrain.layer(kConcavity);
  const Field smooth_concavity = blur(concavity, MaterialFields::kConcavityBlur);
  const Field slope = blur(slope_degrees(height, terrain.grid()), MaterialFields::kSlopeBlur);
  const Field streams = stream_sizes(terrain, settings.ground);
  const Positions positions = Positions::on_map(terrain);
  const Field broad =
      solid_field(positions, terrain.size(), Vec3{1, 1, 1} * (MaterialFields::kBroadFrequency / patch),
                  MaterialFields::kBroadOctaves, MaterialFields::kBroadGain, seed);
  const Field fine =
      solid_field(positions, terrain.size(), Vec3{1, 1, 1} * (MaterialFields::kFineFrequency / patch),
                  MaterialFields::kFineOctaves, MaterialFields::kFineGain, seed + 1);
  const auto runs = [&](std::string_view name) {
    return ValueRuns(layer_or_absent(terrain, name), kRunCells);
  };
  const std::array others{ValueRuns(settings.rock_angle, kRunCells),
                          ValueRuns(settings.cover, kRunCells),
                          runs(kDeposit),
                          runs(kWear),
                          runs(kBoulders),
                          runs(kWash),
                          runs(kWashDistance),
                          runs(kVegetation),
                          runs(kSnowCover),
                          runs(kLooseSand)};
  const auto ground_runs = [&](std::string_view name) {
    return settings.ground ? runs(name) : ValueRuns({}, kRunCells);
  };
  const std::array ground{ground_runs(kRiverBed), ground_runs(kOutcrop), ground_runs(kTalus),
                          ground_runs(kRoad)};
  const Rock rock(terrain);
  std::array<Field, kMaterials.size()> weights;
  for (Field& weight : weights) weight = Field(terrain.size());
  for_blocks(height.cells(), kRunCells, [&](std::size_t begin, std::size_t end) {
    progress.check();
    std::vector<float> hardness(end - begin);
    if (!rock.all_soft()) rock.hardness(begin, {&height[begin], end - begin}, hardness.data());
    const MaterialInputs inputs = std::apply(
        [&](const auto&... other) {
          return MaterialInputs{patch,
                                settings.sediment.value_or(extent / MaterialFields::kWidthPerSediment),
                                terrain.grid().sea_level.value_or(float{MaterialFields::kNoSea}),
                                terrain.find(kVegetation) != nullptr ? 1.0F : 0.0F,
                                &height[begin],
                                &concavity[begin],
                                &smooth_concavity[begin],
                                &slope[begin],
                                &streams[begin],
                                &broad[begin],
                                &fine[begin],
                                hardness.data(),
                                other.from(begin)...};
        },
        others);
    std::array<float*, kMaterials.size()> out{};
    for (std::size_t m = 0; m < out.size(); ++m) out[m] = &weights[m][begin];
    wide_loop(0, end - begin, [inputs, out](std::size_t i) {
      const auto found = material_shares(inputs, i);
      const bool missing = is_void(inputs.height[i]);
#pragma GCC unroll 6
      for (std::size_t m = 0; m < out.size(); ++m) out[m][i] = missing ? 0 : found[m];
    });
    if (!settings.ground) return;
    wide_loop(0, end - begin,
              [inputs, out, bed = ground[0].from(begin), outcrop = ground[1].from(begin),
               talus = ground[2].from(begin), road = ground[3].from(begin)](std::size_t i) {
                const auto found =
                    with_ground_cover({out[0][i], out[1][i], out[2][i], out[3][i], out[4][i], out[5][i]},
                                      inputs, i, std::max(bed[i], road[i]), outcrop[i], talus[i]);
#pragma GCC unroll 6
                for (std::size_t m = 0; m < out.size(); ++m)
                  out[m][i] = is_void(inputs.height[i]) ? 0 : found[m];
              });
  });
  return weights;
}

int material_reach(const Grid& grid, bool ground) {
  return std::max({blur_reach(MaterialFields::kConcavityBlur), blur_reach(MaterialFields::kSlopeBlur) + 1,
                   blur_reach(stream_blur(grid, ground))});
}

}  // namespace hogback
