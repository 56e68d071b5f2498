#include "core/math.h"
#include "core/sort.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/slope.h"
#include "flow/router.h"
#include "passes/geology/settle.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// A river's bed after it has filled to its grade, and the slope at which its sediment spreads from there.
struct Apex {
  std::uint32_t cell;
  float height;
  float slope;
};

/// The highest of the cones that fall away from each apex, as far as they stay above the land.
Field spread_cones(const Ground& ground, std::vector<Apex> apexes, const Progress& progress) {
  const Size size = ground.grid.size;
  const auto thickness = [&](const Apex& apex) { return apex.height - ground.height[apex.cell]; };
  sort_by(apexes, [&](const Apex& apex) { return -thickness(apex); });
  Field fill = ground.height;
  Raster<std::uint32_t> seen(size, 0);  // by the cone of this apex; no apex is in a corner
  Region front;

  for (const Apex& apex : apexes) {
    if (fill[apex.cell] > apex.height - 0.05F * thickness(apex))
      continue;  // a larger cone has all but covered it
    progress.check();
    const Place top = place_of(size, apex.cell);
    const auto cover = [&](std::size_t cell, std::uint8_t) {
      if (std::exchange(seen[cell], apex.cell) == apex.cell || ground.sites[cell] >= Site::sea) return;
      const Place place = place_of(size, cell);
      const auto east = static_cast<float>((place.x - top.x) * ground.grid.cell_x);
      const auto south = static_cast<float>((place.y - top.y) * ground.grid.cell_y);
      const float fall = apex.slope * std::sqrt(east * east + south * south);
      // Where the land drops away faster than the cone, it is only draped.
      const float height =
          std::min(apex.height - fall, ground.height[cell] + 2.2F * thickness(apex) - 0.4F * fall);
      if (height <= ground.height[cell]) return;
      fill[cell] = std::max(fill[cell], height);
      front.push_back(cell);
    };
    cover(apex.cell, 0);
    for (std::size_t turn = 1; !front.empty(); ++turn) {
      const std::size_t cell = front.back();
      front.pop_back();
      if (turn % kBlockCells == 0) check_stop();
      for_neighbours(size, cell, cover);
    }
  }
  // Rounds the tips of the cones, and the seams between them.
  const Field smooth = blur(fill, 1.2, Beyond::slope);
  return map_cells(size, [&](std::size_t i) {
    return std::clamp(smooth[i], ground.height[i], fill[i] + (fill[i] - ground.height[i]));
  });
}

struct Sediment {
  static constexpr About kAbout{
      .kind = "sediment",
      .summary = "Rivers carry soil off the slopes, and lay it down as fans and floodplains.",
      .method =
          "A river needs a slope in proportion to the steepness of the land above it, times A^−0.45, to "
          "carry its load. Where its bed is gentler, as at the foot of a range, it fills toward that grade "
          "and spreads in a cone, no higher than the soil of its basin could build. Over the map, "
          "`eroded_m3` = `deposited_m3` + `carried_off_m3`; `deltas` lays down what is carried off.",
      .takes_work_size = true,
      .bytes_per_cell = 60};

  float soil;
  float grade;
  float floodplains;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Sediment::soil, {.name = "soil", .unit = "m", .initial = 15.0, .range = {0, 1e4}, .slider = {0, 60},
              .help = "How much a bare slope of the usual steepness gives up. With too little, the fans are thin."}),
      declare(&Sediment::grade, {.name = "grade", .initial = 0.5, .range = {0, 1}, .slider = {0.1, 0.9},
              .help = "The slope that a river needs, against that of the streams above it: more gives larger, steeper fans."}),
      declare(&Sediment::floodplains, {.name = "floodplains", .initial = 1.0, .range = {0, 10}, .slider = {0, 3},
              .help = "How deeply large rivers bury their valley floors besides."})};
  // clang-format on

  /// For each cell, slope x A^0.45 as it is along the streams nearby.
  static Field stream_steepnesses(const Ground& ground, Router& router) {
    Field sum(ground.grid.size, 0.0F);
    Field weight(ground.grid.size, 1e-4F);
    const auto cell_area = static_cast<float>(ground.grid.cell_area());
    router.for_catchments([&](Catchment& river) {
      float* area = river.scratch(0);
      river.accumulate(area, [&](std::size_t) { return cell_area; });
      river.upstream([&](std::size_t k) {
        const std::size_t cell = river.cell(k);
        if (area[k] < kLeastCells * cell_area) return;
        const float fall = std::max(ground.height[cell] - ground.height[river.cell(river.receiver(k))], 0.0F);
        sum[cell] = fall / router.distance(cell) * static_cast<float>(math::pow(area[k], kRiverConcavity));
        weight[cell] = 1;
      });
    });
    sum = blur(sum, 4);
    weight = blur(weight, 4);
    return map_cells(sum.size(), [&](std::size_t i) { return sum[i] / weight[i]; });
  }

  [[nodiscard]] std::vector<Apex> grade_rivers(const Ground& ground, Router& router) const {
    const Field steep = stream_steepnesses(ground, router);
    const auto cell_area = static_cast<float>(ground.grid.cell_area());
    const auto extent = static_cast<float>(ground.grid.extent());
    Field beds(ground.grid.size, kVoid);
    Field slopes(ground.grid.size, 0.0F);
    router.for_catchments([&](Catchment& river) {
      float* cells = river.scratch(0);
      float* bed = river.scratch(1);  // the sum of the steepness above each entry, and then its graded height
      river.accumulate(cells, [](std::size_t) { return 1.0F; });
      river.accumulate(bed, [&](std::size_t cell) { return steep[cell]; });
      for (std::size_t k = 0; k < river.outlets(); ++k) bed[k] = ground.height[river.cell(k)];
      river.upstream([&](std::size_t k) {
        if (cells[k] < kLeastCells) return;
        const std::size_t cell = river.cell(k);
        const float area = cells[k] * cell_area;
        const float above = bed[k] / cells[k];
        const auto per_steepness = static_cast<float>(math::pow(area, -kRiverConcavity));
        const float natural = above * per_steepness;
        const float needed = std::min(grade * natural, 0.25F);
        const float buried =
            0.25F * floodplains * above * math::smoothstep(0.01F, 0.2F, std::sqrt(area) / extent);
        const float height = ground.height[cell];
        // The height of a cone of this slope that holds all the soil from above.
        const auto thickest = static_cast<float>(math::pow(soil * area * natural * natural, 1.0 / 3));
        bed[k] =
            std::clamp(bed[river.receiver(k)] + needed * router.distance(cell), height, height + thickest);
        beds[cell] = std::max(bed[k], height + std::min(buried, thickest));
        // A cone that fell more slowly than the bed below it would drown the valley, or hang over a
        // waterfall.
        const std::size_t next = river.cell(river.receiver(k));
        const float fall = (bed[k] - bed[river.receiver(k)]) / router.distance(cell);
        slopes[cell] = std::max(1.25F * std::max({needed, steep[cell] * per_steepness, 0.4F * fall}) + 1e-4F,
                                0.7F * slopes[next]);
      });
    });
    std::vector<Apex> apexes;
    for (const std::uint32_t cell :
         marked_cells(mark_cells(beds.size(), [&](std::size_t i) { return beds[i] > ground.height[i]; })))
      apexes.push_back({cell, beds[cell], slopes[cell]});
    return apexes;
  }

  /// Metres that each cell gives up.
  [[nodiscard]] Field loosened(const Ground& ground, const Field& fill) const {
    Field loss = steepness(ground.height, ground.grid);
    const auto usual =
        static_cast<float>(mean_on_ground(ground, [&](std::size_t i) { return loss[i]; })) + 1e-9F;
    for_cells(loss.cells(), [&](std::size_t i) {
      loss[i] = fill[i] > ground.height[i] ? 0 : std::min(loss[i] / usual, 3.0F) * ground.erodibility_at(i);
    });
    loss = blur(loss, 4);
    const float lowest = ground.grid.sea_level.value_or(-kMaxHeight);
    for_cells(loss.cells(), [&](std::size_t i) {
      const float room = std::max(ground.height[i] - lowest, 0.0F) / 2;
      loss[i] = std::min(loss[i] * soil, room) * ground.strength_at(i);
    });
    return loss;
  }

  void run(Ground& ground, PassContext& context) const {
    Router router(ground, context.progress, 0.5F, context.seed);
    router.route();
    const Field fill = spread_cones(ground, grade_rivers(ground, router), context.progress);
    context.progress.report(0.7);
    const Field loss = loosened(ground, fill);
    const Field gain = map_cells(
        loss.size(), [&](std::size_t i) { return (fill[i] - ground.height[i]) * ground.strength_at(i); });
    const double eroded =
        ground.grid.cell_area() * sum_cells(loss.cells(), [&](std::size_t i) { return loss[i]; });
    const double room =
        ground.grid.cell_area() * sum_cells(gain.cells(), [&](std::size_t i) { return gain[i]; });
    const double laid = std::min(room, eroded);
    const auto share = static_cast<float>(room > 0 ? laid / room : 0);
    for_cells(gain.cells(), [&](std::size_t i) { ground.height[i] += share * gain[i] - loss[i]; });
    context.count("eroded_m3", eroded);
    context.count("deposited_m3", laid);
    context.count("carried_off_m3", eroded - laid);
  }

  static constexpr float kLeastCells = 25;  // that drain to a stream
};

}  // namespace

Pass sediment_pass() { return define_pass<Sediment>(); }

}  // namespace hogback
