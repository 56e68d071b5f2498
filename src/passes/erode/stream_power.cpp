#include "core/math.h"
#include "flow/router.h"
#include "kernels/rows.h"
#include "kernels/wide.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// The share x of its drop that a cell keeps: the root of x + stiffness x^n = 1.
///
/// In log x the left side is convex for any n, so Newton's method descends on the root without passing
/// it, from a start that brackets it from above.
double kept_share(double stiffness, double n) {
  if (stiffness < 1e-30) return 1;
  double log_share = std::min(0.0, -math::log(stiffness) / n);
  for (int round = 0; round < 50; ++round) {
    const double share = math::exp(log_share);
    const double cut = stiffness * math::exp(n * log_share);
    const double correction = (share + cut - 1) / (share + n * cut);
    if (correction < 1e-4) return share * (1 - correction);
    log_share -= correction;
  }
  return math::exp(log_share);
}

struct StreamPower {
  static constexpr About kAbout{
      .kind = "stream_power",
      .summary = "Rivers cut down in proportion to their water and slope, while the land may rise.",
      .method =
          "dh/dt = uplift − k·A^m·S^n for drained area A and slope S, solved implicitly (Braun and "
          "Willett 2013), so that any time step is stable. Water crosses closed basins as lakes "
          "(Cordonnier, Bovy and Braun 2019), whose floors are neither cut nor filled. The edges and the "
          "sea are fixed. At steady state, S = (uplift/k)^(1/n)·A^(−m/n).",
      .takes_work_size = true,
      .bytes_per_cell = 48};

  Varying k;
  float m;
  double n;
  float dt;
  int steps;
  Varying uplift;
  std::optional<float> max_area;
  Varying rain;
  float wander;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&StreamPower::k, {.name = "k", .unit = "m^(1−2m)/yr", .initial = 2e-5, .range = {0, 1000}, .slider = {0, 2e-4},
          .help = "How easily the rock wears: more cuts deeper."}),
      declare(&StreamPower::m, {.name = "m", .initial = 0.5, .range = {0, 2}, .slider = {0.2, 0.8},
          .help = "The power of drained area: more lets large rivers outcut small ones."}),
      declare(&StreamPower::n, {.name = "n", .initial = 1.0, .range = {0.2, 5}, .slider = {0.5, 2.5},
          .help = "The power of slope: more wears steep reaches first. Any value but 1 is slower."}),
      declare(&StreamPower::dt, {.name = "dt", .unit = "yr", .initial = 1000.0, .range = {0, 1e12}, .slider = {0, 50000},
          .help = "The length of a step. Rivers can change course only between steps."}),
      declare(&StreamPower::steps, {.name = "steps", .initial = 20.0, .range = {0, 100000}, .slider = {1, 200},
          .help = "More steps wear the land further."}),
      declare(&StreamPower::uplift, {.name = "uplift", .unit = "m/yr", .initial = 0.0, .range = {-1, 1}, .slider = {0, 0.005},
          .help = "How fast the land rises against its edges."}),
      declare(&StreamPower::max_area, {.name = "max_area", .unit = "m²", .range = {0, 1e15}, .slider = {1e3, 1e8},
          .help = "Larger rivers cut no faster than one of this area, which keeps trunks from becoming slots."}),
      declare(&StreamPower::rain, {.name = "rain", .initial = 1.0, .range = {0, 1000}, .slider = {0, 4},
          .help = "Multiplies the water that each cell adds."}),
      declare(&StreamPower::wander, {.name = "wander", .initial = 0.0, .range = {0, 0.99}, .slider = {0, 0.95},
          .help = "Lets water stray from the steepest way. About 0.8 removes the grid's 45° lines."})};
  // clang-format on

  /// One step, from the outlets upward.
  void incise(Ground& ground, const Router& router, Catchment& river) const {
    float* area = river.scratch(0);
    float* water = river.scratch(1);  // the surface of the river or lake on each entry
    if (rain.field) {
      river.accumulate(area, [&](std::size_t cell) { return (*rain.field)[cell]; });
    } else {
      river.accumulate(area, [each = rain.uniform](std::size_t) { return each; });
    }
    float* height = ground.height.data();
    for (std::size_t i = 0; i < river.outlets(); ++i) water[i] = height[river.cell(i)];
    river.upstream_runs([&](std::size_t begin, std::size_t end) {
      Catchment::Run distance;
      Catchment::Run bed;
      float* power = area;
      for (std::size_t i = begin; i < end; ++i) bed[i - begin] = height[river.cell(i)];
      router.distances(river, begin, end, distance.data());
      turn_to_power(ground, river, begin, end, power);
      if (n == 1) {
        wide_loop(begin, end, [=, &distance](std::size_t i) { power[i] /= power[i] + distance[i - begin]; });
        for (std::size_t i = begin; i < end; ++i) {
          const float below = water[river.receiver(i)];
          water[i] = std::max(bed[i - begin] - (std::max(bed[i - begin], below) - below) * power[i], below);
        }
      } else {
        for (std::size_t i = begin; i < end; ++i) {
          const float below = water[river.receiver(i)];
          water[i] = std::max(
              bed[i - begin] - curved_cut(bed[i - begin] - below, power[i], distance[i - begin]), below);
        }
      }
      for (std::size_t i = begin; i < end; ++i) height[river.cell(i)] = std::min(bed[i - begin], water[i]);
    });
  }

  /// From the cells that some entries drain to k·dt·A^m.
  void turn_to_power(const Ground& ground, const Catchment& river, std::size_t begin, std::size_t end,
                     float* power) const {
    wide_loop(begin, end,
              [=, cell_area = static_cast<float>(ground.grid.cell_area()), cap = max_area.value_or(1e18F)](
                  std::size_t i) { power[i] = std::min(power[i] * cell_area, cap); });
    if (m > 0) {
      kernels::raise_to_power(power + begin, end - begin, m);
    } else {
      std::fill(power + begin, power + end, 1.0F);
    }
    constexpr float kMost = 1e30F;
    const bool even = ground.all_erodible();
    if (even && !k.field && ground.strength.empty())
      return wide_loop(begin, end, [=, rate = k.uniform * dt](std::size_t i) {
        power[i] = std::min(rate * power[i], float{kMost});
      });
    for (std::size_t i = begin; i < end; ++i) {
      const std::size_t cell = river.cell(i);
      const float rate = even ? k[cell] : k[cell] * ground.erodibility_at(cell);
      power[i] = std::min(rate * (dt * ground.strength_at(cell)) * power[i], kMost);
    }
  }

  /// The depth that a cell loses where n is not 1.
  [[nodiscard]] float curved_cut(float drop, float power, float distance) const {
    if (drop <= 0) return 0;
    const double stiffness = power * math::pow(double{drop} / distance, n) / drop;
    return static_cast<float>(drop * (1 - kept_share(stiffness, n)));
  }

  void run(Ground& ground, PassContext& context) const {
    // A bridge over a gap wears down with the river that crosses it, or it would become a dam.
    for_cells(ground.strength.cells(), [&](std::size_t i) {
      if (ground.sites[i] == Site::gap) ground.strength[i] = 1;
    });
    Router router(ground, context.progress, wander, context.seed);
    const bool rises = uplift.field || uplift.uniform != 0;
    const auto rise = [sites = ground.sites.data(), rate = Values(uplift), years = dt,
                       strength = Values(&ground.strength, 1)](std::size_t i) {
      const float metres = rate[i] * years * strength[i];
      return is_outlet(sites[i]) ? 0 : metres;
    };
    for (int step = 0; step < steps; ++step) {
      // The land rises first, as in FastScape, so that water is routed over the slopes that it then cuts.
      if (rises)
        for_cells_wide(ground.height.cells(),
                       [rise, height = ground.height.data()](std::size_t i) { height[i] += rise(i); });
      router.route();
      router.for_catchments([&](Catchment& river) { incise(ground, router, river); });
      context.progress.report((step + 1.0) / steps);
    }
    if (rises)
      ground.lift = map_cells_wide(ground.grid.size, [rise, times = static_cast<float>(steps)](
                                                         std::size_t i) { return rise(i) * times; });
  }
};

}  // namespace

Pass stream_power_pass() { return define_pass<StreamPower>(); }

}  // namespace hogback
