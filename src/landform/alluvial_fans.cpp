#include "landform/alluvial_fans.h"

#include "core/math.h"
#include "core/sort.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/slope.h"
#include "flow/router.h"
#include "landform/steady_state.h"

namespace hogback {
namespace {

/// The constants of `build_fans`, chosen by eye on hillshades of the built-in recipes. Blurs are sigmas in
/// cells, and slopes are rise over run.
struct FanTuning {
  /// The Router's `wander`.
  static constexpr float kWander = 0.5F;
  /// A cell that drains at least this many is a stream.
  static constexpr float kMinStreamCells = 25;
  /// The blur that spreads the steepness index from the streams, and the weight of a cell that is not one.
  static constexpr double kIndexBlur = 4;
  static constexpr float kHillslopeWeight = 1e-4F;
  /// No river needs a steeper slope than this.
  static constexpr float kMaxGrade = 0.25F;

  /// Metres that a large river buries its floor, for each unit of steepness index upstream.
  static constexpr float kFloodplainDepth = 0.25F;
  /// Floodplains start and reach that depth at these values of the root of the drained area, as a share of
  /// the map.
  static constexpr float kFloodplainStart = 0.01F;
  static constexpr float kFloodplainFull = 0.2F;

  /// A cone's slope is this multiple of its river's, plus the minimum.
  static constexpr float kConeSteepening = 1.25F;
  static constexpr float kMinConeSlope = 1e-4F;
  /// The river's slope counts as at least this share of its bed's actual fall.
  static constexpr float kBedFallShare = 0.4F;
  /// A cone's slope is at least this share of that of the next cone downstream.
  static constexpr float kDownstreamConeShare = 0.7F;
  /// A cone is skipped if less than this share of its thickness shows above earlier ones.
  static constexpr float kBuriedApexShare = 0.05F;
  /// A cone is nowhere thicker than this multiple of its apex, less this share of its fall from there.
  static constexpr float kDrapeThickness = 2.2F;
  static constexpr float kDrapeThinning = 0.4F;
  /// Once the cones have covered the map this many times over, as in a smooth bowl, each further one stops
  /// where it dips under the others.
  static constexpr std::size_t kMaxCoverings = 16;
  /// The blur that rounds the cones.
  static constexpr double kConeBlur = 1.2;

  /// The steepest cells lose this multiple of what a cell of the mean slope does.
  static constexpr float kMaxRelativeLoss = 3;
  /// The blur of the soil that is lost.
  static constexpr double kLossBlur = 4;
  /// The share of the work that is reported as done once the cones are spread.
  static constexpr double kConesProgress = 0.7;
};

/// The top of a cone of sediment: a river cell, its height once filled, and the slope of the cone's sides.
struct FanApex {
  std::uint32_t cell;
  float height;
  float slope;
};

/// The land with a cone of sediment around each apex. Each cone spreads until it meets the ground.
Field spread_cones(const Ground& ground, std::vector<FanApex> apexes, const Progress& progress) {
  const Size size = ground.grid.size;
  const auto thickness = [&](const FanApex& apex) { return apex.height - ground.height[apex.cell]; };
  sort_by(apexes, [&](const FanApex& apex) { return -thickness(apex); });
  Field fill = ground.height;
  Raster<std::uint32_t> seen(size, 0);  // the last apex to reach each cell; cell 0 is never an apex
  Region front;
  std::size_t covered = 0;

  for (const FanApex& apex : apexes) {
    if (fill[apex.cell] > apex.height - FanTuning::kBuriedApexShare * thickness(apex))
      continue;  // a larger cone has almost covered it
    progress.check();
    const Place top = place_of(size, apex.cell);
    const Field& under = covered > FanTuning::kMaxCoverings * size.cells() ? fill : ground.height;
    const auto cover = [&](std::size_t cell, std::uint8_t) {
      if (std::exchange(seen[cell], apex.cell) == apex.cell || ground.sites[cell] >= Site::sea) return;
      const Place place = place_of(size, cell);
      const auto east = static_cast<float>((place.x - top.x) * ground.grid.cell_x);
      const auto south = static_cast<float>((place.y - top.y) * ground.grid.cell_y);
      const float fall = apex.slope * std::sqrt(east * east + south * south);
      // Where the land drops away faster than the cone, the sediment is a thinning layer that follows it.
      const float height =
          std::min(apex.height - fall, ground.height[cell] + FanTuning::kDrapeThickness * thickness(apex) -
                                           FanTuning::kDrapeThinning * fall);
      if (height <= under[cell]) return;
      ++covered;
      fill[cell] = std::max(fill[cell], height);
      front.push_back(cell);
    };
    cover(apex.cell, 0);
    for (std::size_t turn = 1; !front.empty(); ++turn) {
      const std::size_t cell = front.back();
      front.pop_back();
      check_cancelled_at(turn);
      for_neighbours(size, cell, cover);
    }
  }
  // Rounds the tips of the cones, and the seams between them.
  const Field smooth = blur(fill, FanTuning::kConeBlur, EdgeMode::slope);
  return map_cells(size, [&](std::size_t i) {
    return std::clamp(smooth[i], ground.height[i], fill[i] + (fill[i] - ground.height[i]));
  });
}

/// For each cell, the mean steepness index of the streams nearby.
Field nearby_steepness_index(const Ground& ground, Router& router) {
  Field sum(ground.grid.size, 0.0F);
  Field weight(ground.grid.size, FanTuning::kHillslopeWeight);
  const auto cell_area = static_cast<float>(ground.grid.cell_area());
  router.for_catchments([&](Catchment& river) {
    float* area = river.scratch(0);
    river.accumulate(area, [&](std::size_t) { return cell_area; });
    river.upstream([&](std::size_t k) {
      const std::size_t cell = river.cell(k);
      if (area[k] < FanTuning::kMinStreamCells * cell_area) return;
      const float fall = std::max(ground.height[cell] - ground.height[river.cell(river.receiver(k))], 0.0F);
      sum[cell] = fall / router.distance(cell) * static_cast<float>(math::pow(area[k], kRiverConcavity));
      weight[cell] = 1;
    });
  });
  sum = blur(sum, FanTuning::kIndexBlur);
  weight = blur(weight, FanTuning::kIndexBlur);
  return map_cells(sum.size(), [&](std::size_t i) { return sum[i] / weight[i]; });
}

/// Fills each stream toward the slope that it needs, and returns an apex for every cell that was raised.
std::vector<FanApex> find_fan_apexes(const Ground& ground, Router& router, const FanSettings& settings) {
  const Field steep = nearby_steepness_index(ground, router);
  const auto cell_area = static_cast<float>(ground.grid.cell_area());
  const auto extent = static_cast<float>(ground.grid.extent());
  Field beds(ground.grid.size, kVoid);
  Field slopes(ground.grid.size, 0.0F);
  router.for_catchments([&](Catchment& river) {
    float* cells = river.scratch(0);
    // This holds the sum of the index upstream of each entry, and later the entry's filled height.
    float* bed = river.scratch(1);
    river.accumulate(cells, [](std::size_t) { return 1.0F; });
    river.accumulate(bed, [&](std::size_t cell) { return steep[cell]; });
    for (std::size_t k = 0; k < river.outlets(); ++k) bed[k] = ground.height[river.cell(k)];
    river.upstream([&](std::size_t k) {
      if (cells[k] < FanTuning::kMinStreamCells) return;
      const std::size_t cell = river.cell(k);
      const float area = cells[k] * cell_area;
      const float upstream_index = bed[k] / cells[k];
      const auto per_steepness = static_cast<float>(math::pow(area, -kRiverConcavity));
      const float natural = upstream_index * per_steepness;
      const float needed = std::min(settings.grade * natural, FanTuning::kMaxGrade);
      const float buried =
          FanTuning::kFloodplainDepth * settings.floodplains * upstream_index *
          math::smoothstep(FanTuning::kFloodplainStart, FanTuning::kFloodplainFull, std::sqrt(area) / extent);
      const float height = ground.height[cell];
      // The height of a cone of this slope that holds all the soil from above.
      const auto thickest = static_cast<float>(math::pow(settings.soil * area * natural * natural, 1.0 / 3));
      bed[k] = std::clamp(bed[river.receiver(k)] + needed * router.distance(cell), height, height + thickest);
      beds[cell] = std::max(bed[k], height + std::min(buried, thickest));
      // A cone that fell more slowly than the bed below it would drown the valley, or hang over a
      // waterfall.
      const std::size_t next = river.cell(river.receiver(k));
      const float fall = (bed[k] - bed[river.receiver(k)]) / router.distance(cell);
      slopes[cell] = std::max(FanTuning::kConeSteepening * std::max({needed, steep[cell] * per_steepness,
                                                                     FanTuning::kBedFallShare * fall}) +
                                  FanTuning::kMinConeSlope,
                              FanTuning::kDownstreamConeShare * slopes[next]);
    });
  });
  std::vector<FanApex> apexes;
  for (const std::uint32_t cell :
       marked_cells(mark_cells(beds.size(), [&](std::size_t i) { return beds[i] > ground.height[i]; })))
    apexes.push_back({cell, beds[cell], slopes[cell]});
  return apexes;
}

/// Metres of soil that each cell loses. It is never more than half of the height above the sea.
Field soil_loss(const Ground& ground, const Field& fill, float soil) {
  Field loss = steepness(ground.height, ground.grid);
  const auto mean_slope =
      static_cast<float>(mean_on_ground(ground, [&](std::size_t i) { return loss[i]; })) + 1e-9F;
  for_cells(loss.cells(), [&](std::size_t i) {
    loss[i] = fill[i] > ground.height[i]
                  ? 0
                  : std::min(loss[i] / mean_slope, FanTuning::kMaxRelativeLoss) * ground.erodibility_at(i);
  });
  loss = blur(loss, FanTuning::kLossBlur);
  const float lowest = ground.grid.sea_level.value_or(-kMaxHeight);
  for_cells(loss.cells(), [&](std::size_t i) {
    const float room = std::max(ground.height[i] - lowest, 0.0F) / 2;
    loss[i] = std::min(loss[i] * soil, room) * ground.strength_at(i);
  });
  return loss;
}

}  // namespace

FanVolumes build_fans(Ground& ground, const FanSettings& settings, const Progress& progress) {
  Router router(ground, progress, FanTuning::kWander, settings.seed);
  router.route();
  const Field fill = spread_cones(ground, find_fan_apexes(ground, router, settings), progress);
  progress.report(FanTuning::kConesProgress);
  const Field loss = soil_loss(ground, fill, settings.soil);
  const Field gain = map_cells(
      loss.size(), [&](std::size_t i) { return (fill[i] - ground.height[i]) * ground.strength_at(i); });
  const double eroded =
      ground.grid.cell_area() * sum_cells(loss.cells(), [&](std::size_t i) { return loss[i]; });
  const double room =
      ground.grid.cell_area() * sum_cells(gain.cells(), [&](std::size_t i) { return gain[i]; });
  // With too little soil to fill the cones, all of them are thinned alike.
  const double laid = std::min(room, eroded);
  const auto share = static_cast<float>(room > 0 ? laid / room : 0);
  for_cells(gain.cells(), [&](std::size_t i) { ground.height[i] += share * gain[i] - loss[i]; });
  return {eroded, laid};
}

}  // namespace hogback
