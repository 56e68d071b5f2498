#include <queue>

#include "core/math.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/slope.h"
#include "flow/router.h"
#include "kernels/rows.h"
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

/// The surface that sediment would reach, and for each cell the river cell that would bring it.
struct Fill {
  Field surface;
  Raster<std::uint32_t> source;
};

/// The highest of the cones that fall away from each apex, as far as they stay above the land.
Fill spread_cones(const Ground& ground, const std::vector<Apex>& apexes, const Progress& progress) {
  const Size size = ground.grid.size;
  Fill fill{ground.height, map_cells<std::uint32_t>(size, [](std::size_t i) { return i; })};
  using Front = std::tuple<float, std::uint32_t, std::uint32_t>;  // height, cell, apex
  std::priority_queue<Front> queue;
  const auto raise = [&](std::size_t cell, float height, std::size_t apex) {
    if (height <= fill.surface[cell] || ground.sites[cell] >= Site::sea) return;
    fill.surface[cell] = height;
    fill.source[cell] = apexes[apex].cell;
    queue.emplace(height, cell, apex);
  };
  for (std::size_t n = 0; n < apexes.size(); ++n) raise(apexes[n].cell, apexes[n].height, n);
  while (!queue.empty()) {
    const Front front = queue.top();
    queue.pop();
    if (std::get<0>(front) < fill.surface[std::get<1>(front)]) continue;
    progress.check();
    const Apex& apex = apexes[std::get<2>(front)];
    const Place top = place_of(size, apex.cell);
    for_neighbours(size, std::get<1>(front), [&](std::size_t next, std::uint8_t) {
      const Place place = place_of(size, next);
      const auto east = static_cast<float>((place.x - top.x) * ground.grid.cell_x);
      const auto south = static_cast<float>((place.y - top.y) * ground.grid.cell_y);
      const float height = apex.height - apex.slope * std::sqrt(east * east + south * south);
      if (height < std::get<0>(front)) raise(next, height, std::get<2>(front));
    });
  }
  return fill;
}

struct Sediment {
  static constexpr About kAbout{
      .kind = "sediment",
      .summary = "Rivers carry soil off the slopes, and lay it down as fans and floodplains.",
      .method =
          "A river needs a slope in proportion to the steepness of the land above it, times A^−0.45, to "
          "carry its load. Where its bed is gentler, as at the foot of a range, it fills up to that grade "
          "and spreads in a cone. No river lays down more than has reached it, so `eroded_m3` = "
          "`deposited_m3` + `carried_off_m3`. `deltas` lays down what is carried off.",
      .takes_work_size = true,
      .bytes_per_cell = 60};

  Varying soil;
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
      for (std::size_t k = river.outlets(); k < river.size(); ++k) {
        const std::size_t cell = river.cell(k);
        if (area[k] < kLeastCells * cell_area) continue;
        const float fall = std::max(ground.height[cell] - ground.height[river.cell(river.receiver(k))], 0.0F);
        sum[cell] = fall / router.distance(cell) * static_cast<float>(math::pow(area[k], kRiverConcavity));
        weight[cell] = 1;
      }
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
    Field slopes(ground.grid.size);
    router.for_catchments([&](Catchment& river) {
      float* cells = river.scratch(0);
      float* bed = river.scratch(1);  // the sum of the steepness above each entry, and then its graded height
      river.accumulate(cells, [](std::size_t) { return 1.0F; });
      river.accumulate(bed, [&](std::size_t cell) { return steep[cell]; });
      for (std::size_t k = 0; k < river.outlets(); ++k) bed[k] = ground.height[river.cell(k)];
      for (std::size_t k = river.outlets(); k < river.size(); ++k) {
        if (cells[k] < kLeastCells) continue;
        const std::size_t cell = river.cell(k);
        const float area = cells[k] * cell_area;
        const float above = bed[k] / cells[k];
        const float natural = above * static_cast<float>(math::pow(area, -kRiverConcavity));
        const float needed = std::min(grade * natural, 0.25F);
        const float buried =
            0.25F * floodplains * above * math::smoothstep(0.01F, 0.2F, std::sqrt(area) / extent);
        const float height = ground.height[cell];
        bed[k] = std::max(height, bed[river.receiver(k)] + needed * router.distance(cell));
        beds[cell] = std::max(bed[k], height + buried);
        // A cone that fell more slowly than the bed below it would drown the valley.
        slopes[cell] =
            1.25F * std::max(needed, natural * math::smoothstep(0, buried + 1e-6F, beds[cell] - bed[k])) +
            1e-4F;
      }
    });
    std::vector<Apex> apexes;
    for (std::uint32_t cell = 0; cell < beds.cells(); ++cell) {
      if (beds[cell] > ground.height[cell]) apexes.push_back({cell, beds[cell], slopes[cell]});
    }
    return apexes;
  }

  /// Metres that each cell gives up.
  [[nodiscard]] Field loosened(const Ground& ground, const Fill& fill) const {
    Field loss = steepness(ground.height, ground.grid);
    const auto usual =
        static_cast<float>(mean_on_ground(ground, [&](std::size_t i) { return loss[i]; })) + 1e-9F;
    for_cells(loss.cells(), [&](std::size_t i) {
      loss[i] =
          fill.surface[i] > ground.height[i] ? 0 : std::min(loss[i] / usual, 3.0F) * ground.erodibility_at(i);
    });
    loss = blur(loss, 2.5);
    const float lowest = ground.grid.sea_level.value_or(-kMaxHeight);
    for_cells(loss.cells(), [&](std::size_t i) {
      const float room = std::max(ground.height[i] - lowest, 0.0F) / 2;
      loss[i] =
          fill.surface[i] > ground.height[i] ? 0 : std::min(loss[i] * soil[i], room) * ground.strength_at(i);
    });
    return loss;
  }

  /// For each river cell, the share of its cone that it can fill and still leave every cell below it enough.
  static Field affordable(Router& router, const Field& loss, const Field& wanted) {
    Field share(loss.size(), 0.0F);
    router.for_catchments([&](Catchment& river) {
      float* supply = river.scratch(0);
      float* demand = river.scratch(1);
      river.accumulate(supply, [&](std::size_t cell) { return loss[cell]; });
      river.accumulate(demand, [&](std::size_t cell) { return wanted[cell]; });
      for (std::size_t k = 0; k < river.size(); ++k) {
        const float below = k < river.outlets() ? 1 : share[river.cell(river.receiver(k))];
        share[river.cell(k)] = demand[k] > supply[k] ? std::min(below, supply[k] / demand[k]) : below;
      }
    });
    return share;
  }

  void run(Ground& ground, PassContext& context) const {
    Router router(ground, context.progress, 0.5F, context.seed);
    router.route();
    const Fill fill = spread_cones(ground, grade_rivers(ground, router), context.progress);
    context.progress.report(0.7);
    const Field loss = loosened(ground, fill);
    Field gain = map_cells(loss.size(), [&](std::size_t i) {
      return (fill.surface[i] - ground.height[i]) * ground.strength_at(i);
    });
    Field wanted(loss.size(), 0.0F);
    for (std::size_t i = 0; i < gain.cells(); ++i) wanted[fill.source[i]] += gain[i];
    const Field share = affordable(router, loss, wanted);
    for_cells(gain.cells(), [&](std::size_t i) {
      gain[i] *= share[fill.source[i]];
      ground.height[i] += gain[i] - loss[i];
    });
    const double eroded =
        ground.grid.cell_area() * sum_cells(loss.cells(), [&](std::size_t i) { return loss[i]; });
    const double laid =
        ground.grid.cell_area() * sum_cells(gain.cells(), [&](std::size_t i) { return gain[i]; });
    context.count("eroded_m3", eroded);
    context.count("deposited_m3", laid);
    context.count("carried_off_m3", eroded - laid);
  }

  static constexpr float kLeastCells = 25;  // that drain to a stream
};

}  // namespace

Pass sediment_pass() { return define_pass<Sediment>(); }

}  // namespace hogback
