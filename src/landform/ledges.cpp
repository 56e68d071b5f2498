#include "landform/ledges.h"

#include "core/math.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "filter/solid_noise.h"
#include "filter/voids.h"
#include "landform/noise_beds.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

/// The profile of a cliff. Lengths are in units of the spacing, and pushes are shares of the reach. The
/// values were chosen by eye.
struct LedgeShape {
  /// Each bed makes one ledge.
  static constexpr NoiseBeds kBeds{.waviness = 0.55F,
                                   .wave_frequency = {0.2F, 0.8F, 0.2F},
                                   .wave_octaves = 2,
                                   .wave_seed = 0,
                                   .prominence_frequency = 0.5F,
                                   .faded_at = -0.7F,
                                   .prominent_at = 0.6F,
                                   .prominence_seed = 5};
  /// The number of jointed blocks in one unit of length, along x, y and z.
  static constexpr Vec3 kBlockFrequency{1.2F, 0.9F, 1.2F};
  /// The random push of a whole block, and its change across the block.
  static constexpr float kBlockJut = 0.2F;
  static constexpr float kBlockTilt = 0.3F;
  /// The distance from a joint, in blocks, over which those fade in.
  static constexpr float kJointWidth = 0.1F;
  /// The push of the whole cliff, and the further push at the lip of a prominent ledge.
  static constexpr float kBasePush = 0.25F;
  static constexpr float kLedgePush = 0.6F;
  /// The shares of a bed that lie below and above its lip. They add up to 1.
  static constexpr float kBelowLip = 0.18F;
  static constexpr float kAboveLip = 0.82F;
};

/// Which ground is pushed, and in what direction. The values were chosen by eye.
struct LedgeMask {
  /// The fall line comes from land that is blurred by the spacing over this, and by at most so many cells.
  static constexpr float kBlursPerLedge = 6;
  static constexpr double kMostBlur = 12.0;
  /// Ground is wholly cliff at this multiple of the slope of `cliff_angle`.
  static constexpr float kFullSlope = 1.5F;
  /// The blur of the mask of cliffs, and the width of the fade at the map's edge, as multiples of the land's
  /// blur.
  static constexpr double kMaskBlur = 0.7;
  static constexpr double kEdgeFade = 4;
  /// The range of the blurred mask over which the push fades in.
  static constexpr float kMaskFrom = 0.15F;
  static constexpr float kMaskFull = 0.8F;
  /// Added to the squared slope, so that the push vanishes where level ground gives it no direction.
  static constexpr float kSlopeSoftening = 0.5F;
};

/// How far the rock stands out at a point, from about 0 to 1. Each bed is undercut sharply at its foot and
/// leans back above, and its blocks jut by different amounts.
float ledge_profile(BedSample bed, const VoronoiSample& block) {
  const auto [within, prominence] = bed;
  const float jut = (LedgeShape::kBlockJut * block.character.x +
                     LedgeShape::kBlockTilt * dot(block.offset, block.character)) *
                    math::smoothstep(0, LedgeShape::kJointWidth, block.border);
  return LedgeShape::kBasePush + jut +
         LedgeShape::kLedgePush * prominence *
             std::min(within / LedgeShape::kBelowLip, (1 - within) / LedgeShape::kAboveLip);
}

}  // namespace

FoldMoves push_out_ledges(const Terrain& terrain, const LedgeSettings& settings, std::uint32_t seed) {
  const Grid& grid = terrain.grid();
  const double cell = grid.widest_cell();
  const double sigma =
      std::clamp(settings.spacing / LedgeMask::kBlursPerLedge / cell, 1.0, LedgeMask::kMostBlur);
  const Field land = bridge_voids(terrain.height());
  const Field smooth = blur(land, sigma, EdgeMode::slope);
  const auto start = static_cast<float>(math::tan_degrees(settings.cliff_angle));
  Field cliff = steepness(land, grid);
  for_cells(cliff.cells(), [&](std::size_t i) {
    cliff[i] = math::smoothstep(start, LedgeMask::kFullSlope * start, cliff[i]);
  });
  cliff = blur(cliff, LedgeMask::kMaskBlur * sigma);

  const Positions positions(grid, land);
  Field east(grid.size, 0.0F);
  Field south(grid.size, 0.0F);
  for_rows(grid.size.height, [&](int y) {
    std::vector<std::pair<int, float>> shares;  // of the columns that are pushed
    std::vector<Vec3> places;
    for (int x = 0; x < grid.size.width; ++x) {
      if (cliff(x, y) <= LedgeMask::kMaskFrom) continue;
      // The map's outline stays straight, so that neighbouring tiles still meet.
      const int inside = std::min({x, y, grid.size.width - 1 - x, grid.size.height - 1 - y});
      const float share =
          math::smoothstep(LedgeMask::kMaskFrom, LedgeMask::kMaskFull, cliff(x, y)) *
          math::smoothstep(0, static_cast<float>(LedgeMask::kEdgeFade * sigma), static_cast<float>(inside));
      if (share == 0) continue;
      shares.emplace_back(x, share);
      places.push_back(positions.unfolded(x, y) * (1 / settings.spacing));
    }
    const std::vector<BedSample> beds = sample_beds(LedgeShape::kBeds, places, seed);
    for (Vec3& place : places) place = place * LedgeShape::kBlockFrequency;
    std::vector<VoronoiSample> blocks(places.size());
    solid_voronoi(places, seed + 9, blocks.data());
    const GradientRow up(smooth, grid, y);
    for (std::size_t n = 0; n < shares.size(); ++n) {
      const auto [x, share] = shares[n];
      const std::size_t i = land.index(x, y);
      const float push =
          settings.reach[i] * share * ledge_profile(beds[n], blocks[n]) /
          std::sqrt(up.east[x] * up.east[x] + up.south[x] * up.south[x] + LedgeMask::kSlopeSoftening);
      east[i] = -up.east[x] * push;
      south[i] = -up.south[x] * push;
    }
  });
  return {std::move(east), std::move(south)};
}

}  // namespace hogback
