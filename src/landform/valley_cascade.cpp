#include "landform/valley_cascade.h"

#include <numbers>

#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/fractal.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "landform/dissect.h"
#include "landform/levels.h"
#include "landform/youth.h"

namespace hogback {
namespace {

/// The constants of `cut_valleys`, chosen by eye on hillshades of the built-in recipes. Blurs are sigmas in
/// cells, and frequencies are counted along the map's longer side.
struct ValleyTuning {
  /// See LevelSchedule::snap_share.
  static constexpr double kSnapShare = 1 / std::numbers::sqrt2;
  /// Levels with fewer samples than this lay out the valleys, and finer ones add gullies to them.
  static constexpr int kLayoutSide = 256;
  /// Levels with fewer samples than this are cheap, so they get more rounds and time to recover height.
  static constexpr int kEarlySide = kLayoutSide / 2;
  static constexpr int kEarlyRounds = 20;
  static constexpr int kLateRounds = 8;
  static constexpr float kEarlyRecoveryRate = 0.04F;

  /// The share of a closed basin's depth that counts as filled when slopes are measured.
  static constexpr float kBasinFillForSlope = 0.2F;
  /// The blurs that give the local slope, the regional slope, and the height of a cell's surroundings.
  static constexpr double kSlopeBlur = 1.5;
  static constexpr double kRegionBlur = 4;
  static constexpr double kSurroundingsBlur = 5;
  /// The weight of the regional slope against the local one.
  static constexpr float kRegionShare = 0.5F;
  /// The slope that is added for each cell's width by which a cell stands above its surroundings.
  static constexpr float kProminenceWeight = 0.25F;
  /// The sum is at least this share of the regional slope.
  static constexpr float kMinRegionShare = 0.15F;
  /// The steepness of new hillsides on young land, as a multiple of that sum.
  static constexpr float kYoungSteepening = 5;
  /// The same on old land, as a multiple of its local slope.
  static constexpr float kOldSteepening = 2.1F;

  /// Broad noise multiplies the steepness by 1 + contrast x noise, but by no less than the minimum.
  static constexpr double kPatchFrequency = 3;
  static constexpr int kPatchOctaves = 3;
  static constexpr float kPatchContrast = 0.45F;
  static constexpr float kMinPatchFactor = 0.3F;
  /// Finer noise, which stands for hard and soft rock, does the same.
  static constexpr double kRockFrequency = 7;
  static constexpr int kRockOctaves = 4;
  static constexpr double kRockGain = 0.75;
  static constexpr float kRockContrast = 0.5F;
  static constexpr float kMinRockFactor = 0.35F;

  /// `steepest` is raised to at least this share of this quantile of the planned steepness.
  static constexpr double kSteepQuantile = 0.75;
  static constexpr float kSteepQuantileShare = 0.6F;
  /// No slope may fall to the lowest height in less than the map's length divided by this.
  static constexpr double kSlopesPerSide = 100;
  /// The share of a closed basin's depth to which ridges may grow in it.
  static constexpr float kBasinHeadroom = 0.6F;
  /// The least `silt` on levels after the first.
  static constexpr float kMinLaterSilt = 0.4F;

  /// Young land's Dissection::gain on the first level, its growth at each doubling, and its limit.
  static constexpr double kFirstGain = 0.345;
  static constexpr double kGainPerDoubling = 1.45;
  static constexpr double kMaxGain = 2.2;
  /// Dissection::trunk_cells on the first level, and on later ones for old and for young land.
  static constexpr float kFirstTrunkCells = 3000;
  static constexpr float kOldTrunkCells = 60;
  static constexpr float kYoungTrunkCells = 400;
  /// The cells by which the change is bent between levels. On old land it must stay near the valleys that it
  /// was cut for.
  static constexpr float kOldBend = 0.4F;
  static constexpr float kYoungBend = 1.1F;

  /// On old land, the last level's weight is at least its side over this many samples, up to the limit.
  static constexpr float kLastWeightSide = 1600;
  static constexpr float kMaxLastWeight = 0.5F;
  /// The relative growth in mean slope at a doubling, for land with no detail at that scale and with enough.
  static constexpr float kFeaturelessSlopeGrowth = 0.02F;
  static constexpr float kDetailedSlopeGrowth = 0.07F;
};

/// The steepness that young land's hillsides will have. It is greatest on slopes and heights and least in
/// basins, and varies in patches as rock does.
Field young_steepness(const Surface& surface, const Field& lakes, std::uint64_t seed,
                      const Progress& progress) {
  const Size size = surface.grid.size;
  const Field land = map_cells(
      size, [&](std::size_t i) { return surface.height[i] + ValleyTuning::kBasinFillForSlope * lakes[i]; });
  const Field slope = blur(steepness(land, surface.grid), ValleyTuning::kSlopeBlur);
  const Field surroundings = blur(land, ValleyTuning::kSurroundingsBlur, EdgeMode::slope);
  const Field patches = fractal_field(
      {.frequency = ValleyTuning::kPatchFrequency, .octaves = ValleyTuning::kPatchOctaves, .seed = seed},
      surface.grid, progress);
  const Field region = blur(slope, ValleyTuning::kRegionBlur);
  const auto cell = static_cast<float>(std::sqrt(surface.grid.cell_area()));
  return map_cells(size, [&](std::size_t i) {
    const float rugged = math::mix(slope[i], region[i], ValleyTuning::kRegionShare) +
                         ValleyTuning::kProminenceWeight * (land[i] - surroundings[i]) / cell;
    return ValleyTuning::kYoungSteepening * std::max(rugged, ValleyTuning::kMinRegionShare * region[i]) *
           std::max(1 + ValleyTuning::kPatchContrast * patches[i], ValleyTuning::kMinPatchFactor);
  });
}

/// Halves the relief of the highest ridges, so that they end at `summit` and are not cut off flat.
void compress_peaks(float summit, Field& height) {
  const float excess = statistics(height).max - summit;
  if (excess <= 0) return;
  for_cells(height.cells(),
            [&](std::size_t i) { height[i] -= std::max(height[i] - (summit - excess), 0.0F) / 2; });
}

/// Accumulates the change in height over the levels, which must be added from coarse to fine.
class ValleyCascade {
 public:
  ValleyCascade(const Ground& land, Size coarsest, const ValleySettings& settings, const Progress& progress)
      : land_(land), settings_(settings) {
    const Surface start = resample(land, coarsest);
    first_grid_ = grid_ = start.grid;
    lakes_ = ponded_depths(start, progress);
    planned_ = young_steepness(start, lakes_, hash(settings_.seed, "patches"), progress);
    settings_.steepest = std::max(settings.steepest, ValleyTuning::kSteepQuantileShare * settings.ruggedness *
                                                         quantile(planned_, ValleyTuning::kSteepQuantile));
    lowest_ = std::max(statistics(land.height).min, land.grid.sea_level.value_or(-kMaxHeight));
    change_ = Field(coarsest, 0.0F);
  }

  void add_level(const GridLevel& level, const Progress& progress) {
    const Size size = level.size;
    const bool first = size == first_grid_.size;
    Surface surface = resample(land_, size);
    const float weight = level_weight(surface);
    if (!first) enlarge_change(surface.grid, level.seed, progress);
    if (weight == 0) return;

    const Field original = surface.height;
    Field ceiling = resample(lakes_, first_grid_, size, Interpolation::spline);
    for_cells(size.cells(), [&](std::size_t i) {
      if (surface.sites[i] == Site::sea) change_[i] = 0;
      surface.height[i] += change_[i];
      ceiling[i] = original[i] + ValleyTuning::kBasinHeadroom * ceiling[i];
    });
    // A finer grid has more cells in the same area, and would need a gain of 4^0.45 = 1.87 a level to get
    // the same slopes. With less, each level deepens the streams of the last and adds its own.
    const double doublings = doublings_between(first_grid_.size, size);
    const float young = settings_.youth;
    const auto young_gain = static_cast<float>(
        std::min(ValleyTuning::kFirstGain * math::pow(ValleyTuning::kGainPerDoubling, doublings),
                 ValleyTuning::kMaxGain));
    const Field mask = mask_at(size);
    const bool early = size.longer_side() < ValleyTuning::kEarlySide;
    dissect(surface,
            {.original = original,
             .ceiling = ceiling,
             .steepness = steepness_for(surface, ceiling, progress),
             .mask = mask,
             .gain = math::mix(1, young_gain, young),
             .steepest = settings_.steepest,
             .lowest = lowest_,
             .trunk_cells =
                 first ? ValleyTuning::kFirstTrunkCells
                       : math::mix(ValleyTuning::kOldTrunkCells, ValleyTuning::kYoungTrunkCells, young),
             .silt = first ? settings_.silt : std::max(settings_.silt, ValleyTuning::kMinLaterSilt),
             .recovery_rate = early ? ValleyTuning::kEarlyRecoveryRate : 0,
             .rounds = early ? ValleyTuning::kEarlyRounds : ValleyTuning::kLateRounds,
             .seed = level.seed},
            progress);
    for_cells(size.cells(), [&](std::size_t i) {
      change_[i] = surface.sites[i] == Site::outside
                       ? kVoid
                       : math::mix(change_[i], surface.height[i] - original[i], weight);
    });
    change_ = bridge_voids(std::move(change_));
  }

  [[nodiscard]] const Field& change() const { return change_; }

 private:
  static double doublings_between(Size from, Size to) {
    return math::log(static_cast<double>(to.longer_side()) / from.longer_side()) / std::numbers::ln2;
  }

  /// The ground's strength at a level's size, or empty for 1 everywhere. Water and voids count as 1, so
  /// that resampling does not weaken the land beside them.
  [[nodiscard]] Field mask_at(Size size) const {
    if (land_.strength.empty()) return {};
    return resample(
        map_cells(land_.grid.size,
                  [&](std::size_t i) { return is_ground(land_.sites[i]) ? land_.strength[i] : 1; }),
        land_.grid, size, Interpolation::linear);
  }

  /// The share of a level's change that is kept; call it once for each level. Young land keeps all of it. Old
  /// land keeps some on the last level, and more at any fine scale where it has no detail of its own.
  float level_weight(const Surface& surface) {
    if (settings_.youth == 1) return 1;
    const double slope = mean_steepness(surface);
    const double coarser = std::exchange(coarser_slope_, slope);
    const bool last = surface.grid.size == land_.grid.size;
    if (surface.grid.size.longer_side() < ValleyTuning::kLayoutSide && !last) return settings_.youth;
    const double slope_growth =
        coarser > 0 ? (slope / coarser - 1) / doublings_between(grid_.size, surface.grid.size) : 1;
    const float most =
        settings_.robust
            ? std::min(static_cast<float>(surface.grid.size.longer_side()) / ValleyTuning::kLayoutSide, 1.0F)
            : 1;
    return std::max(
        {settings_.youth,
         last ? std::min(static_cast<float>(surface.grid.size.longer_side()) / ValleyTuning::kLastWeightSide,
                         ValleyTuning::kMaxLastWeight)
              : 0,
         most *
             (1 - math::smoothstep(ValleyTuning::kFeaturelessSlopeGrowth, ValleyTuning::kDetailedSlopeGrowth,
                                   static_cast<float>(slope_growth)))});
  }

  /// Resamples the change to a finer grid, bent so that its valleys do not follow the coarse grid's lines.
  void enlarge_change(const Grid& fine, std::uint64_t seed, const Progress& progress) {
    change_ = enlarge_and_bend(change_, grid_, fine.size,
                               math::mix(ValleyTuning::kOldBend, ValleyTuning::kYoungBend, settings_.youth),
                               seed, progress);
    grid_ = fine;
  }

  /// Dissection::steepness for a level: the planned steepness on young land, and the land's own on old.
  [[nodiscard]] Field steepness_for(const Surface& surface, const Field& ceiling,
                                    const Progress& progress) const {
    Field steep = resample(planned_, first_grid_, surface.grid.size, Interpolation::spline);
    {
      const auto shortest_slope = static_cast<float>(surface.grid.extent() / ValleyTuning::kSlopesPerSide);
      // Hard and soft rock break the divides into peaks and saddles. In uniform rock they run straight.
      const Field rock = fractal_field({.frequency = ValleyTuning::kRockFrequency,
                                        .octaves = ValleyTuning::kRockOctaves,
                                        .gain = ValleyTuning::kRockGain,
                                        .seed = hash(settings_.seed, "rock")},
                                       surface.grid, progress);
      for_cells(steep.cells(), [&](std::size_t i) {
        // A plain at the lowest height has no depth for valleys to be cut into.
        const float room = std::max(ceiling[i] - lowest_, 0.0F);
        steep[i] = std::min(
            steep[i] * std::max(1 + ValleyTuning::kRockContrast * rock[i], ValleyTuning::kMinRockFactor),
            room / shortest_slope);
      });
    }
    const Field own = settings_.youth < 1
                          ? blur(steepness(surface.height, surface.grid), ValleyTuning::kSlopeBlur)
                          : Field();
    for_cells(steep.cells(), [&](std::size_t i) {
      steep[i] = settings_.ruggedness *
                 (own.empty() ? steep[i]
                              : math::mix(ValleyTuning::kOldSteepening * own[i], steep[i], settings_.youth));
    });
    if (land_.rock.all_soft()) return steep;
    const Rock rock = land_.rock.resampled(land_.grid, steep.size());
    for_cells(steep.cells(),
              [&](std::size_t i) { steep[i] *= steepening(rock.hardness(i, surface.height[i])); });
    return steep;
  }

  const Ground& land_;
  ValleySettings settings_;
  Grid first_grid_;
  Field lakes_;    // the depth of closed basins, on the first grid
  Field planned_;  // young land's steepness, on the first grid
  float lowest_ = 0;
  double coarser_slope_ = 0;  // the mean slope of the previous level
  Grid grid_;                 // the grid of `change_`
  Field change_;
};

}  // namespace

void cut_valleys(Ground& ground, const ValleySettings& settings, const Progress& progress) {
  const std::vector<GridLevel> levels = plan_levels(ground.grid, ground.grid.size,
                                                    {.first_side = settings.coarsest,
                                                     .snap_share = ValleyTuning::kSnapShare,
                                                     .seed = settings.seed,
                                                     .seed_by = LevelSchedule::SeedBy::actual_side,
                                                     .cost_by = LevelSchedule::CostBy::cells});
  ValleyCascade cascade(ground, levels.front().size, settings, progress);
  for_levels(levels, progress,
             [&](const GridLevel& level, const Progress& part) { cascade.add_level(level, part); });
  const float summit = statistics(ground.height).max;
  for_cells(ground.height.cells(), [&](std::size_t i) { ground.height[i] += cascade.change()[i]; });
  compress_peaks(summit, ground.height);
}

}  // namespace hogback
