#include "landform/river_bends.h"

#include "core/math.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/solid_noise.h"
#include "filter/warp.h"
#include "flow/network.h"
#include "landform/waters.h"

namespace hogback {
namespace {

/// The form of the bends. A river's size is its wavelength as a share of `length`. The values were chosen by
/// eye.
struct BendShape {
  /// A river that drains this share of the square of the map's width has size 1.
  static constexpr float kReferenceArea = 0.1F;
  /// Bends end below this size or this wavelength in cells, and swing fully from the last size on.
  static constexpr float kSmallestRiver = 0.3F;
  static constexpr float kShortestWave = 6;
  static constexpr float kFullRiver = 0.42F;
  /// Bends start to fade at this share of the slope of `max_slope`.
  static constexpr float kFadeFromSlope = 0.3F;
  /// The degrees by which the phase advances over one wavelength of the unbent river.
  static constexpr float kPhasePerWave = 400;
  /// The features of the noise in one wavelength, and the share by which it varies that advance.
  static constexpr float kNoiseFrequency = 0.7F;
  static constexpr float kPhaseNoise = 0.6F;
  /// The usual share of `swing` that a bend reaches, and how far the noise varies it.
  static constexpr float kUsualSwing = 0.85F;
  static constexpr float kSwingNoise = 0.5F;
  /// How far a point pulls the land, in wavelengths, and how fast its weight falls with the square of the
  /// share of that distance.
  static constexpr float kReach = 0.8F;
  static constexpr float kPeakedness = 150;
  /// The weight of staying in place, which fades the warp out away from the rivers.
  static constexpr float kRestingWeight = 2e-4F;
  /// The longer side of the working grid, beyond which bends cost more and look the same, and the warp's
  /// blur in its cells.
  static constexpr int kMostSamples = 1024;
  static constexpr double kWarpBlur = 0.8;
  /// Land within the fixed margin of water stays in place. The warp is full beyond the clearance, a share of
  /// `length`, plus its margin. Margins are in cells.
  static constexpr float kClearance = 0.5F;
  static constexpr float kFixedMargin = 1.5F;
  static constexpr float kClearanceMargin = 2;
};

/// The warp, as weighted sums. Divided by `weight`, they are the offset in cells from which each cell takes
/// its height.
struct BendWarp {
  Field east;
  Field south;
  Field weight;

  /// Pulls the land near a point of a river along with it.
  void add(RiverPoint at, Vec3 move, float reach) {
    check_cancelled();
    const Vec3 middle = Vec3{at.x, 0, at.y} + move;
    for (int y = static_cast<int>(middle.z - reach); y <= static_cast<int>(middle.z + reach); ++y) {
      for (int x = static_cast<int>(middle.x - reach); x <= static_cast<int>(middle.x + reach); ++x) {
        if (!weight.contains(x, y)) continue;
        const Vec3 off = (Vec3{static_cast<float>(x), 0, static_cast<float>(y)} - middle) * (1 / reach);
        const float near = std::max(1 - dot(off, off), 0.0F);
        // The weight is sharply peaked, so that the next bend of the same river does not cancel this one.
        const float share = near * near / (1 + BendShape::kPeakedness * dot(off, off)) /
                            (1 + BendShape::kPeakedness * dot(off, off)) / reach;
        east(x, y) -= share * move.x;
        south(x, y) -= share * move.z;
        weight(x, y) += share;
      }
    }
  }
};

/// Adds the bends of one reach, walking upstream. `phase` is in degrees, and is left at its value at the
/// top.
void bend_reach(const BendSettings& settings, const Reach& reach, const Grid& grid, float& phase,
                BendWarp& moves, std::uint32_t seed) {
  const auto& points = reach.points;
  const auto cell = static_cast<float>(grid.widest_cell());
  const auto extent = static_cast<float>(grid.extent());
  const auto last = static_cast<int>(points.size()) - 1;
  for (int n = last; n > 0; --n) {
    const RiverPoint at = points[n - 1];
    const float size = std::sqrt(std::sqrt(at.area / (BendShape::kReferenceArea * extent * extent)));
    const float wavelength = settings.length * extent / cell * size;
    if (size < BendShape::kSmallestRiver || wavelength < BendShape::kShortestWave) return;
    const RiverPoint above = points[std::max(n - 1 - static_cast<int>(wavelength / 2), 0)];
    const RiverPoint below = points[std::min(n + static_cast<int>(wavelength / 2), last)];
    const Vec3 chord{below.x - above.x, 0, below.y - above.y};
    const float slope = (above.level - below.level) / (length(chord) * cell + 1e-9F);
    const Vec3 place = Vec3{at.x, 0, at.y} * (BendShape::kNoiseFrequency / wavelength);
    phase +=
        BendShape::kPhasePerWave / wavelength * (1 + BendShape::kPhaseNoise * solid_noise(place, seed).value);
    const float gentle =
        1 - math::smoothstep(BendShape::kFadeFromSlope, 1,
                             slope / static_cast<float>(math::tan_degrees(settings.max_slope)));
    const float out = settings.swing * wavelength * gentle *
                      math::smoothstep(BendShape::kSmallestRiver, BendShape::kFullRiver, size) *
                      (BendShape::kUsualSwing + BendShape::kSwingNoise * solid_noise(place, seed + 1).value) *
                      static_cast<float>(math::sin_degrees(phase));
    moves.add(at, unit({-chord.z, 0, chord.x}) * out, BendShape::kReach * wavelength);
  }
}

}  // namespace

Field bend_rivers(const Terrain& terrain, const BendSettings& settings, std::uint64_t seed,
                  const Progress& progress) {
  const Grid& grid = terrain.grid();
  const Raster<Water> waters = read_waters(terrain);
  const Terrain coarse = resample(Terrain(grid, terrain.height()),
                                  grid.size_for(std::min(grid.size.longer_side(), BendShape::kMostSamples)));
  const std::vector<Reach> reaches = trace_rivers(coarse, progress);
  BendWarp moves{Field(coarse.size(), 0.0F), Field(coarse.size(), 0.0F),
                 Field(coarse.size(), BendShape::kRestingWeight)};
  std::vector<float> phases(reaches.size());  // at the top of each reach
  for (std::size_t n = 0; n < reaches.size(); ++n) {
    progress.check();
    phases[n] = reaches[n].downstream < 0 ? 0 : phases[reaches[n].downstream];
    bend_reach(settings, reaches[n], coarse.grid(), phases[n], moves, static_cast<std::uint32_t>(seed));
  }
  const Field from_water = proximity(mark_cells(grid.size, [&](std::size_t i) {
                             return waters[i] != Water::none || is_void(terrain.height()[i]);
                           })).distance;
  const float scale =
      static_cast<float>(grid.size.longer_side()) / static_cast<float>(coarse.size().longer_side());
  const float clear = BendShape::kClearance * settings.length * static_cast<float>(grid.size.longer_side());
  const auto full_size_offsets = [&](Field& move) {
    for_cells(move.cells(), [&](std::size_t i) { move[i] /= moves.weight[i]; });
    Field full = resample(blur(move, BendShape::kWarpBlur), coarse.grid(), grid.size, Interpolation::spline);
    for_cells(full.cells(), [&](std::size_t i) {
      full[i] *=
          math::smoothstep(BendShape::kFixedMargin, clear + BendShape::kClearanceMargin, from_water[i]);
    });
    return full;
  };
  Field bent = warp(terrain.height(), full_size_offsets(moves.east), full_size_offsets(moves.south), scale);
  const float shore = grid.sea_level.value_or(-kMaxHeight);
  for_cells(bent.cells(), [&](std::size_t i) { bent[i] = bent[i] > shore ? bent[i] : terrain.height()[i]; });
  return bent;
}

}  // namespace hogback
