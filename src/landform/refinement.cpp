#include "landform/refinement.h"

#include "core/math.h"
#include "core/statistics.h"
#include "core/varying.h"
#include "filter/blur.h"
#include "filter/fractal.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "flow/drain.h"
#include "flow/router.h"
#include "kernels/wide.h"
#include "landform/dissect.h"
#include "landform/hollows.h"
#include "landform/level_water.h"
#include "landform/levels.h"
#include "landform/rock.h"
#include "landform/roughness.h"

namespace hogback {
namespace {

/// The constants of `refined_heights`, chosen by eye. Blurs are sigmas in cells.
struct RefineTuning {
  /// See LevelSchedule::snap_share.
  static constexpr double kSnapShare = 0.8;
  /// The cells by which the land is bent between levels, and again after the last.
  static constexpr float kLevelBend = 1.2F;
  static constexpr float kFinalBend = 1;
  /// The blur that rounds the finest gullies.
  static constexpr double kRoundingBlur = 0.9;
  /// The share of that blur that the last level takes is this x `creep` x (1 - the roughness factor).
  static constexpr float kRounding = 4.5F;

  // These are the members of Dissection with the same names.
  static constexpr float kSteepest = 1.6F;
  static constexpr float kTrunkCells = 110;
  static constexpr float kSilt = 0.4F;
  static constexpr float kRecoveryRate = 0.4F;
  static constexpr int kRounds = 6;
  static constexpr double kBroadCells = 5;

  /// A hollow stays undrained if it covers this many cells and is deeper than this share of the relief.
  static constexpr std::size_t kMinSinkCells = 40;
  static constexpr float kMinSinkDepth = 0.04F;
  /// With `robust`, that relief leaves out this share of the samples at each end, and any other hollow is
  /// filled until a cut of this many of the original cells drains it.
  static constexpr double kOutlierShare = 0.002;
  static constexpr int kLongestCut = 12;

  /// The steepness of new gullies, as a multiple of the land's slope.
  static constexpr float kSteepening = 2.6F;
  /// The blur that gives the slope around a cell.
  static constexpr double kSlopeBlur = 1.2;
  /// That slope is limited to this weighted sum of the cell's own slope and itself.
  static constexpr float kOwnSlopeWeight = 2;
  static constexpr float kNearbySlopeWeight = 0.3F;
  /// Noise of this wavelength multiplies the steepness by 1 + contrast x noise, but by no less than the
  /// minimum.
  static constexpr double kPatchCells = 14;
  static constexpr int kPatchOctaves = 2;
  static constexpr float kPatchContrast = 0.6F;
  static constexpr float kMinPatchFactor = 0.2F;

  /// The blur that removes gullies from hard beds, on a map of the given side. It grows as the root of the
  /// side.
  static constexpr float kCliffBlur = 2.2F;
  static constexpr double kCliffBlurSide = 1024;
  /// The blur that then hides the grid's steps in the cliffs.
  static constexpr double kCliffEdgeBlur = 0.7;
  /// The share taken of both blurs, as a multiple of the mean cube of the hardness nearby.
  static constexpr float kCliffSmoothing = 6;
};

/// The terrain's lakes and its heights under any dunes, at another size.
Terrain bare_land(const Terrain& terrain, Size size) {
  const Varying sand = layer_or_absent(terrain, kLooseSand);
  Terrain bare(terrain.grid(),
               map_cells(terrain.size(), [&](std::size_t i) { return terrain.height()[i] - sand[i]; }));
  if (const Field* lakes = terrain.find(kWaterDepth)) bare.set(kWaterDepth, *lakes);
  return resample(bare, size);
}

/// The lowest place in each large, deep hollow, such as a crater. Water ends there; to drain it would change
/// the land.
std::vector<Place> find_sinks(const Surface& surface, bool robust, const Progress& progress) {
  const Field& height = surface.height;
  Router router(surface, progress);
  router.route();
  const Statistics range = statistics(height);
  const float relief = robust ? quantile(height, 1 - RefineTuning::kOutlierShare) -
                                    quantile(height, RefineTuning::kOutlierShare)
                              : range.max - range.min;
  std::vector<Place> sinks;
  for (const Region& hollow : router.ponds()) {
    const std::size_t pit = *std::min_element(
        hollow.begin(), hollow.end(), [&](std::size_t a, std::size_t b) { return height[a] < height[b]; });
    if (hollow.size() >= RefineTuning::kMinSinkCells &&
        router.lake_level(pit) - height[pit] > RefineTuning::kMinSinkDepth * relief)
      sinks.push_back(place_of(height.size(), pit));
  }
  return sinks;
}

/// Makes an outlet of each sink, whose place is given on a grid of size `old`.
void open_sinks(const std::vector<Place>& sinks, Size old, Surface& surface) {
  for (const Place sink : sinks) {
    const auto scaled = [](int place, int from, int to) {
      return static_cast<int>((place + 0.5) * to / from);
    };
    surface.sites(scaled(sink.x, old.width, surface.sites.width()),
                  scaled(sink.y, old.height, surface.sites.height())) = Site::sea;
  }
}

/// Converts heights from the scale of Rock::softened back to metres, which turns hard beds into cliffs.
Field with_cliffs(Field height, const Rock& rock) {
  // Gullies do not notch a hard bed. Left in, they would turn its cliff into a row of teeth.
  const double reach =
      RefineTuning::kCliffBlur * std::sqrt(height.size().longer_side() / RefineTuning::kCliffBlurSide);
  const Field hard = blur(map_cells(height.size(),
                                    [&](std::size_t i) {
                                      const float hardness =
                                          rock.bed_hardness(i, rock.hardened(i, height[i]));
                                      return hardness * hardness * hardness;
                                    }),
                          reach);
  const Field smooth = blur(height, reach, EdgeMode::slope);
  for_cells(height.cells(), [&](std::size_t i) {
    height[i] = rock.hardened(i, math::mix(height[i], smooth[i], RefineTuning::kCliffSmoothing * hard[i]));
  });
  // A cliff that is narrower than a cell would show the grid's stairs.
  const Field eased = blur(height, RefineTuning::kCliffEdgeBlur, EdgeMode::slope);
  for_cells(height.cells(), [&](std::size_t i) {
    height[i] = math::mix(height[i], eased[i], RefineTuning::kCliffSmoothing * hard[i]);
  });
  return height;
}

/// How steep the new slopes may be. Gullies come in patches, and go deepest where the land is already rugged.
Field gully_steepness(const Surface& old, float roughness, const Refinement& settings,
                      const Progress& progress) {
  const Field slope = steepness(old.height, old.grid);
  const Field around = blur(slope, RefineTuning::kSlopeBlur);
  const Field patches = fractal_field({.frequency = old.grid.size.longer_side() / RefineTuning::kPatchCells,
                                       .octaves = RefineTuning::kPatchOctaves,
                                       .seed = settings.seed},
                                      old.grid, progress);
  return map_cells(slope.size(), [&](std::size_t i) {
    // The limit keeps a plain from taking on the slope of a hill beside it.
    const float own = std::min(
        around[i], RefineTuning::kOwnSlopeWeight * slope[i] + RefineTuning::kNearbySlopeWeight * around[i]);
    return RefineTuning::kSteepening * std::max(roughness, 1.0F) * settings.detail[i] * own *
           std::max(1 + RefineTuning::kPatchContrast * patches[i], RefineTuning::kMinPatchFactor);
  });
}

/// Copies `height` to the surface, except on seas and lakes.
void replace_land(Surface& surface, const Field& height) {
  for_cells_wide(height.cells(), [own = surface.height.data(), sites = surface.sites.data(),
                                  other = height.data()](std::size_t i) {
    const float land = other[i];
    own[i] = sites[i] == Site::sea ? own[i] : land;
  });
}

/// Bends the finest gullies off the grid's lines, and rounds them by the share `softness`.
void soften_gullies(Surface& land, float softness, std::uint64_t seed, const Progress& progress) {
  Field bent =
      enlarge_and_bend(land.height, land.grid, land.grid.size, RefineTuning::kFinalBend, seed, progress);
  const Field soft = blur(bent, RefineTuning::kRoundingBlur, EdgeMode::slope);
  for_cells(bent.cells(), [&](std::size_t i) { bent[i] = math::mix(bent[i], soft[i], softness); });
  replace_land(land, bent);
}

/// Averages the fine land down to the old grid, and corrects it by a share of its difference from the old
/// land.
void correct_toward(const Surface& old, float share, Surface& fine) {
  Field error = resample(fine.height, fine.grid, old.grid.size, Interpolation::cubic);
  for_cells(error.cells(),
            [&](std::size_t i) { error[i] = is_ground(old.sites[i]) ? old.height[i] - error[i] : 0; });
  error = resample(error, old.grid, fine.grid.size, Interpolation::cubic);
  for_cells(error.cells(), [&](std::size_t i) { error[i] = fine.height[i] + share * error[i]; });
  replace_land(fine, error);
}

Rock rock_at(const Terrain& terrain, Size size) {
  return Rock(terrain, kStrataLayers).resampled(terrain.grid(), size);
}

/// The surface on the scale of Rock::softened.
Surface soft_surface(const Terrain& terrain, Size size) {
  Surface surface = make_surface(bare_land(terrain, size));
  if (!Rock(terrain, kStrataLayers).bedded()) return surface;
  const Rock rock = rock_at(terrain, size);
  for_cells(size.cells(), [&](std::size_t i) { surface.height[i] = rock.softened(i, surface.height[i]); });
  return surface;
}

void cut_gullies(Surface& land, const Field& slopes, float lowest, float creep, std::uint64_t seed,
                 const Progress& progress) {
  const Field start = land.height;
  dissect(land,
          {.original = start,
           .ceiling = start,
           .steepness = slopes,
           .mask = {},
           .gain = 1,
           .steepest = RefineTuning::kSteepest,
           .lowest = lowest,
           .trunk_cells = RefineTuning::kTrunkCells,
           .silt = RefineTuning::kSilt,
           .recovery_rate = RefineTuning::kRecoveryRate,
           .rounds = RefineTuning::kRounds,
           .seed = seed,
           .creep = creep,
           .broad_cells = RefineTuning::kBroadCells},
          progress);
}

}  // namespace

Field refined_heights(const Terrain& terrain, Size final_size, const Refinement& settings,
                      const Progress& progress) {
  Surface old = soft_surface(terrain, terrain.size());
  const Marks lakes = settings.robust ? find_level_water(old) : Marks();
  if (settings.robust) flood_level_water(lakes, old, old);
  const std::vector<Place> sinks = find_sinks(old, settings.robust, progress);
  const auto fill_pits = [&](Surface& surface) {
    if (!settings.robust) return;
    const int reach =
        RefineTuning::kLongestCut * surface.grid.size.longer_side() / terrain.size().longer_side();
    surface.height = raised_for_short_cuts(surface, reach, progress);
  };
  if (settings.robust) {
    Surface opened = old;
    open_sinks(sinks, old.grid.size, opened);
    fill_pits(opened);
    old.height = std::move(opened.height);
  }
  const float roughness = roughness_factor(old, settings.robust);
  const Field slopes = gully_steepness(old, roughness, settings, progress);
  const float lowest = statistics(old.height).min;
  Surface land = old;
  const std::vector<GridLevel> levels = plan_levels(terrain.grid(), final_size,
                                                    {.first_side = 2 * terrain.size().longer_side(),
                                                     .snap_share = RefineTuning::kSnapShare,
                                                     .seed = settings.seed});
  for_levels(levels, progress, [&](const GridLevel& level, const Progress& part) {
    const Surface coarse = std::exchange(land, soft_surface(terrain, level.size));
    replace_land(land, enlarge_and_bend(coarse.height, coarse.grid, level.size, RefineTuning::kLevelBend,
                                        level.seed, progress));
    if (settings.robust) flood_level_water(lakes, old, land);
    open_sinks(sinks, old.grid.size, land);
    fill_pits(land);  // enlarging digs a moat around a spike
    cut_gullies(land, resample(slopes, old.grid, level.size, Interpolation::spline), lowest, settings.creep,
                level.seed, part);
    if (level.size == final_size) {
      const float softness =
          std::clamp(RefineTuning::kRounding * settings.creep * (1 - roughness), 0.0F, 1.0F);
      soften_gullies(land, softness, level.seed + 1, progress);
    }
    correct_toward(old, settings.fidelity, land);
  });
  fill_pits(land);
  Router router(land, progress);
  router.route();
  Field height = drained_heights(land, router, {RefineTuning::kSilt});
  return Rock(terrain, kStrataLayers).bedded() ? with_cliffs(std::move(height), rock_at(terrain, final_size))
                                               : std::move(height);
}

}  // namespace hogback
