#include "landform/stream_incision.h"

#include "core/math.h"
#include "flow/router.h"
#include "kernels/rows.h"
#include "kernels/wide.h"

namespace hogback {
namespace {

/// Numerical limits. None is fitted: the law itself has only the parameters that the user gives.
struct IncisionLimits {
  /// Below this stiffness a cell is not cut, which avoids the logarithm of 0.
  static constexpr double kMinStiffness = 1e-30;
  /// Newton's method ends after this many steps, or at a relative correction under the tolerance.
  static constexpr int kMaxNewtonSteps = 50;
  static constexpr double kNewtonTolerance = 1e-4;
  /// The drained area in m² where there is no `max_area`, and k dt A^m, are limited so that they stay finite.
  static constexpr float kMaxArea = 1e18F;
  static constexpr float kMaxPower = 1e30F;
};

/// The share x of its height above its receiver that a cell keeps in a step. It is the root of
/// x + stiffness x^n = 1.
///
/// In log x the left side is convex for any n, so Newton's method descends on the root without passing
/// it, from a start that brackets it from above.
double kept_drop_share(double stiffness, double n) {
  if (stiffness < IncisionLimits::kMinStiffness) return 1;
  double log_share = std::min(0.0, -math::log(stiffness) / n);
  for (int round = 0; round < IncisionLimits::kMaxNewtonSteps; ++round) {
    const double share = math::exp(log_share);
    const double cut = stiffness * math::exp(n * log_share);
    const double correction = (share + cut - 1) / (share + n * cut);
    if (correction < IncisionLimits::kNewtonTolerance) return share * (1 - correction);
    log_share -= correction;
  }
  return math::exp(log_share);
}

/// The metres that a cell loses in a step where n is not 1. `drop` is its height above the water at its
/// receiver.
float nonlinear_incision(float drop, float power, float distance, double n) {
  if (drop <= 0) return 0;
  const double stiffness = power * math::pow(double{drop} / distance, n) / drop;
  return static_cast<float>(drop * (1 - kept_drop_share(stiffness, n)));
}

/// Replaces the number of cells that each entry from `begin` to `end` drains with k dt A^m, in place.
void area_to_stream_power(const Ground& ground, const Catchment& river, std::size_t begin, std::size_t end,
                          float* power, const IncisionSettings& settings) {
  wide_loop(begin, end,
            [=, cell_area = static_cast<float>(ground.grid.cell_area()),
             cap = settings.max_area.value_or(IncisionLimits::kMaxArea)](std::size_t i) {
              power[i] = std::min(power[i] * cell_area, cap);
            });
  if (settings.m > 0) {
    kernels::raise_to_power(power + begin, end - begin, settings.m);
  } else {
    std::fill(power + begin, power + end, 1.0F);
  }
  const bool all_erodible = ground.all_erodible();
  if (all_erodible && !settings.k.field && ground.strength.empty())
    return wide_loop(begin, end, [=, rate = settings.k.uniform * settings.dt](std::size_t i) {
      power[i] = std::min(rate * power[i], float{IncisionLimits::kMaxPower});
    });
  for (std::size_t i = begin; i < end; ++i) {
    const std::size_t cell = river.cell(i);
    const float rate = all_erodible ? settings.k[cell] : settings.k[cell] * ground.erodibility_at(cell);
    power[i] =
        std::min(rate * (settings.dt * ground.strength_at(cell)) * power[i], IncisionLimits::kMaxPower);
  }
}

/// Solves one time step for a catchment, from its outlets upstream.
void incise_catchment(Ground& ground, const Router& router, Catchment& river,
                      const IncisionSettings& settings) {
  float* area = river.scratch(0);
  float* water = river.scratch(1);  // the surface of the river or lake on each entry
  if (settings.rain.field) {
    river.accumulate(area, [&](std::size_t cell) { return (*settings.rain.field)[cell]; });
  } else {
    river.accumulate(area, [each = settings.rain.uniform](std::size_t) { return each; });
  }
  float* height = ground.height.data();
  for (std::size_t i = 0; i < river.outlets(); ++i) water[i] = height[river.cell(i)];
  river.upstream_runs([&](std::size_t begin, std::size_t end) {
    Catchment::Run distance;
    Catchment::Run bed;
    float* power = area;
    for (std::size_t i = begin; i < end; ++i) bed[i - begin] = height[river.cell(i)];
    router.distances(river, begin, end, distance.data());
    area_to_stream_power(ground, river, begin, end, power, settings);
    if (settings.n == 1) {
      wide_loop(begin, end, [=, &distance](std::size_t i) { power[i] /= power[i] + distance[i - begin]; });
      for (std::size_t i = begin; i < end; ++i) {
        const float below = water[river.receiver(i)];
        water[i] = std::max(bed[i - begin] - (std::max(bed[i - begin], below) - below) * power[i], below);
      }
    } else {
      for (std::size_t i = begin; i < end; ++i) {
        const float below = water[river.receiver(i)];
        water[i] = std::max(bed[i - begin] - nonlinear_incision(bed[i - begin] - below, power[i],
                                                                distance[i - begin], settings.n),
                            below);
      }
    }
    for (std::size_t i = begin; i < end; ++i) height[river.cell(i)] = std::min(bed[i - begin], water[i]);
  });
}

}  // namespace

void incise_streams(Ground& ground, const IncisionSettings& settings, const Progress& progress) {
  // The heights that fill an inner void must erode with the river that crosses it, or they would become a
  // dam.
  for_cells(ground.strength.cells(), [&](std::size_t i) {
    if (ground.sites[i] == Site::gap) ground.strength[i] = 1;
  });
  Router router(ground, progress, settings.wander, settings.seed);
  const bool rises = settings.uplift.field || settings.uplift.uniform != 0;
  const auto rise = [sites = ground.sites.data(), rate = Values(settings.uplift), years = settings.dt,
                     strength = Values(&ground.strength, 1)](std::size_t i) {
    const float metres = rate[i] * years * strength[i];
    return is_outlet(sites[i]) ? 0 : metres;
  };
  for (int step = 0; step < settings.steps; ++step) {
    // The land rises first, as in FastScape, so that water is routed over the slopes that it then cuts.
    if (rises)
      for_cells_wide(ground.height.cells(),
                     [rise, height = ground.height.data()](std::size_t i) { height[i] += rise(i); });
    router.route();
    router.for_catchments([&](Catchment& river) { incise_catchment(ground, router, river, settings); });
    progress.report((step + 1.0) / settings.steps);
  }
  if (rises)
    ground.lift = map_cells_wide(ground.grid.size, [rise, times = static_cast<float>(settings.steps)](
                                                       std::size_t i) { return rise(i) * times; });
}

}  // namespace hogback
