#include "landform/youth.h"

#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/slope.h"
#include "flow/router.h"

namespace hogback {
namespace {

/// The thresholds of `measure_youth`, chosen by eye. Georeferenced land has its own, which favour old age: it
/// is probably a survey, and a small crop of one has too few cells to steepen much.
struct YouthTuning {
  /// The longer sides, in samples, of the two grids whose mean slopes are compared.
  static constexpr int kFineSide = 256;
  static constexpr int kCoarseSide = kFineSide / 12;

  /// Land starts to count as young at this mean depth of ponds, in units of the mean rise across a fine cell.
  static constexpr float kPondingStart = 0.05F;
  static constexpr float kSurveyPondingStart = 0.3F;
  /// It is wholly young at this multiple of that depth.
  static constexpr float kPondingFullFactor = 4;

  /// The fine grid's mean slope over the coarse grid's, for wholly young and wholly old land.
  static constexpr float kYoungSlopeRatio = 1.5F;
  static constexpr float kOldSlopeRatio = 1.9F;
  static constexpr float kSurveyYoungSlopeRatio = 1.05F;
  static constexpr float kSurveyOldSlopeRatio = 1.15F;
};

/// The constants of `measure_youth_robustly`. The thresholds were fitted to nine surveys, whole and in crops
/// down to 40 samples, and to noise and sketches. "Youth" in docs/measurements.md scores them on others.
struct RobustYouthTuning {
  /// Alignment is measured on at most this many samples a side. The broad slope is that of a blur with this
  /// sigma, in cells.
  static constexpr int kAlignmentSide = 128;
  static constexpr double kBroadBlur = 4;
  /// The land's grain is the difference between its broad and its local alignment, plus this share of the
  /// local one.
  static constexpr float kLocalAlignmentInGrain = 0.5F;
  /// The grain of noise, and of land that is plainly not noise.
  static constexpr float kNoGrain = 0.01F;
  static constexpr float kFullGrain = 0.08F;

  /// Detail is measured on at most this many samples a side, where rounding and compression have averaged
  /// out.
  static constexpr int kDetailSide = 64;
  /// The edges of brush strokes would pass for detail, so this share of the local alignment is taken off.
  static constexpr float kLocalAlignmentInDetail = 0.7F;
  /// Land is wholly young under this much detail, with no grain and with full grain. It is wholly old with
  /// `kDetailSpan` more.
  static constexpr float kYoungDetailOfNoise = 0.24F;
  static constexpr float kYoungDetailWithGrain = 0.14F;
  static constexpr float kDetailSpan = 0.06F;
  /// Ground is level if its slope is under this share of the mean.
  static constexpr double kLevelSlope = 0.01;
  /// Curvature under this share of the rise across a cell is the rounding error of a plane.
  static constexpr double kLeastCurvature = 1e-3;

  /// Water counts if it is deeper than the median slope rises over this share of the map's length.
  static constexpr double kPondRun = 1.0 / 1024;
  /// So many of the largest ponds are left out, as real land may have a lake, a crater or a quarry.
  static constexpr std::size_t kExcusedPonds = 3;
  /// Land is wholly old with this share of its ground under the other ponds, with no grain and with full
  /// grain. It is wholly young with twice as much.
  static constexpr float kOldPondingOfNoise = 0.004F;
  static constexpr float kOldPondingWithGrain = 0.07F;
};

/// The land on at most `side` samples a side, with its slopes.
struct ReducedLand {
  ReducedLand(const Surface& land, int side)
      : surface(
            resample(land, land.grid.size.longer_side() > side ? land.grid.size_for(side) : land.grid.size)),
        slope(steepness(surface.height, surface.grid)),
        mean_slope(mean_on_ground(surface, [&](std::size_t i) { return slope[i]; })) {}

  /// The mean of `value(x, y)` over the ground two cells or more from the edge. Ground that is gentler than
  /// the mean counts for less, so a level lake or background has no say.
  template <class Value>
  [[nodiscard]] float mean_on_slopes(const Value& value) const {
    double sum = 0;
    double weights = 0;
    for (int y = 2; y < slope.height() - 2; ++y) {
      for (int x = 2; x < slope.width() - 2; ++x) {
        if (!is_ground(surface.sites(x, y))) continue;
        const double weight = std::min(slope(x, y) / mean_slope, 1.0);
        sum += weight * value(x, y);
        weights += weight;
      }
    }
    return weights > 0 ? static_cast<float>(sum / weights) : 0;
  }

  /// In metres, as a second difference of heights is.
  [[nodiscard]] double least_curvature() const {
    return RobustYouthTuning::kLeastCurvature * mean_slope * std::sqrt(surface.grid.cell_area());
  }

  Surface surface;
  Field slope;
  double mean_slope;
};

/// How the land's curvature lies to the fall line of `guide`. It is 1 where the land bends only across that
/// line, as gullies and spurs do, and -1 where it bends only along it, as steps do. Noise bends alike in all
/// directions, even on a dome, and gives 0.
float alignment(const ReducedLand& land, const Field& guide) {
  const Field& z = land.surface.height;
  const double least = land.least_curvature();
  return land.mean_on_slopes([&](int x, int y) {
    const double east = double{guide(x + 1, y)} - guide(x - 1, y);
    const double south = double{guide(x, y + 1)} - guide(x, y - 1);
    if (east == 0 && south == 0) return 0.0;
    const double xx = double{z(x - 1, y)} + z(x + 1, y) - 2.0 * z(x, y);
    const double yy = double{z(x, y - 1)} + z(x, y + 1) - 2.0 * z(x, y);
    const double xy = (double{z(x + 1, y + 1)} - z(x - 1, y + 1) - z(x + 1, y - 1) + z(x - 1, y - 1)) / 4;
    const double along =
        (xx * east * east + 2 * xy * east * south + yy * south * south) / (east * east + south * south);
    const double across = xx + yy - along;
    return (std::abs(across) - std::abs(along)) / (std::abs(across) + std::abs(along) + least);
  });
}

/// The share of the curvature that cancels within three cells: about 0.5 on real land, and 0.1 on a smooth
/// sketch.
float detail_share(const ReducedLand& land) {
  const Field& z = land.surface.height;
  const double least = land.least_curvature();
  return land.mean_on_slopes([&](int x, int y) {
    double net = 0;
    double gross = 0;
    for (int v = y - 1; v <= y + 1; ++v) {
      for (int u = x - 1; u <= x + 1; ++u) {
        const double curvature =
            double{z(u - 1, v)} + z(u + 1, v) + z(u, v - 1) + z(u, v + 1) - 4.0 * z(u, v);
        net += curvature;
        gross += std::abs(curvature);
      }
    }
    return (gross - std::abs(net)) / (gross + 9 * least);
  });
}

/// The share of the ground that lies more than `depth` under water, apart from the largest ponds.
float ponded_share(const Surface& surface, double depth, const Progress& progress) {
  Router router(surface, progress);
  router.route();
  std::vector<double> areas;
  for (const Region& pond : router.ponds()) {
    areas.push_back(static_cast<double>(std::count_if(pond.begin(), pond.end(), [&](std::size_t i) {
      return is_ground(surface.sites[i]) && router.lake_level(i) - surface.height[i] > depth;
    })));
  }
  std::sort(areas.begin(), areas.end());
  double area = 0;
  for (std::size_t n = 0; n + RobustYouthTuning::kExcusedPonds < areas.size(); ++n) area += areas[n];
  const double ground =
      sum_cells(surface.sites.cells(), [&](std::size_t i) { return is_ground(surface.sites[i]); });
  return static_cast<float>(area / std::max(ground, 1.0));
}

}  // namespace

Field ponded_depths(const Surface& surface, const Progress& progress) {
  Router router(surface, progress);
  router.route();
  return map_cells(surface.grid.size,
                   [&](std::size_t i) { return std::max(router.lake_level(i) - surface.height[i], 0.0F); });
}

float measure_youth_robustly(const Surface& surface, const Progress& progress) {
  using Tuning = RobustYouthTuning;
  Surface bare = surface;
  bare.grid.georeference = {};  // it would shift the samples of the coarse grid
  const ReducedLand fine(bare, Tuning::kAlignmentSide);
  const ReducedLand coarse(bare, Tuning::kDetailSide);
  if (fine.mean_slope == 0 || coarse.mean_slope == 0) return 1;

  const float local = alignment(fine, fine.surface.height);
  const float broad = alignment(fine, blur(fine.surface.height, Tuning::kBroadBlur, EdgeMode::slope));
  const float grain =
      math::smoothstep(Tuning::kNoGrain, Tuning::kFullGrain,
                       std::abs(broad - local) + Tuning::kLocalAlignmentInGrain * std::abs(local));

  const float median = sampled_quantile(coarse.slope.size(), 0.5, [&](std::size_t i) {
    const bool slopes = coarse.slope[i] > Tuning::kLevelSlope * coarse.mean_slope;
    return is_ground(coarse.surface.sites[i]) && slopes ? coarse.slope[i] : kVoid;
  });
  const float ponded = ponded_share(bare, median * Tuning::kPondRun * bare.grid.extent(), progress);
  const float old_ponding = math::mix(Tuning::kOldPondingOfNoise, Tuning::kOldPondingWithGrain, grain);

  const float detail = detail_share(coarse) - Tuning::kLocalAlignmentInDetail * std::abs(local);
  const float young_detail = math::mix(Tuning::kYoungDetailOfNoise, Tuning::kYoungDetailWithGrain, grain);
  return std::max(math::smoothstep(old_ponding, 2 * old_ponding, ponded),
                  1 - math::smoothstep(young_detail, young_detail + Tuning::kDetailSpan, detail));
}

float measure_youth(const Surface& surface, const Progress& progress) {
  const auto steepness_at = [&](int side) {
    return mean_steepness(resample(surface, surface.grid.size_for(side)));
  };
  const double fine = steepness_at(YouthTuning::kFineSide);
  const double coarse = steepness_at(YouthTuning::kCoarseSide);
  if (fine == 0 || coarse == 0) return 1;
  const Field ponds = ponded_depths(surface, progress);
  const double mean_depth = mean_on_ground(surface, [&](std::size_t i) { return ponds[i]; });
  const double rise_per_cell = fine * surface.grid.extent() / YouthTuning::kFineSide;
  const bool surveyed = surface.grid.georeference && !surface.grid.georeference->crs.empty();
  const float ponding_start = surveyed ? YouthTuning::kSurveyPondingStart : YouthTuning::kPondingStart;
  const float by_ponding = math::smoothstep(ponding_start, YouthTuning::kPondingFullFactor * ponding_start,
                                            static_cast<float>(mean_depth / rise_per_cell));
  const float by_smoothness =
      1 - math::smoothstep(surveyed ? YouthTuning::kSurveyYoungSlopeRatio : YouthTuning::kYoungSlopeRatio,
                           surveyed ? YouthTuning::kSurveyOldSlopeRatio : YouthTuning::kOldSlopeRatio,
                           static_cast<float>(fine / coarse));
  return std::max(by_ponding, by_smoothness);
}

}  // namespace hogback
