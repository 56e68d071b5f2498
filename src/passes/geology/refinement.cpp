#include "passes/geology/refinement.h"

#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/regions.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "flow/drain.h"
#include "flow/router.h"
#include "kernels/wide.h"
#include "passes/context.h"
#include "passes/erode/dissect.h"
#include "passes/generate/fractal.h"
#include "passes/geology/settle.h"

namespace hogback {
namespace {

constexpr float kSilted = 0.4F;  // the share of a hollow's depth that is filled and not breached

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
std::vector<Place> find_sinks(const Surface& surface, const Progress& progress) {
  constexpr std::size_t kLeastCells = 40;
  const Field& height = surface.height;
  Router router(surface, progress);
  router.route();
  const Statistics range = statistics(height);
  std::vector<Place> sinks;
  for (const Region& hollow : router.ponds()) {
    const std::size_t pit = *std::min_element(
        hollow.begin(), hollow.end(), [&](std::size_t a, std::size_t b) { return height[a] < height[b]; });
    if (hollow.size() >= kLeastCells &&
        router.lake_level(pit) - height[pit] > 0.04F * (range.max - range.min))
      sinks.push_back(place_of(height.size(), pit));
  }
  return sinks;
}

void open_sinks(const std::vector<Place>& sinks, Size old, Surface& surface) {
  for (const Place sink : sinks) {
    const auto scaled = [](int place, int from, int to) {
      return static_cast<int>((place + 0.5) * to / from);
    };
    surface.sites(scaled(sink.x, old.width, surface.sites.width()),
                  scaled(sink.y, old.height, surface.sites.height())) = Site::sea;
  }
}

/// True heights from those on the scale of Rock::softened.
Field with_cliffs(Field height, const Rock& rock) {
  // Gullies do not notch a hard bed. Left in, they would turn its cliff into a row of teeth.
  const double reach = 2.2F * std::sqrt(height.size().longer_side() / 1024.0);
  const Field hard = blur(map_cells(height.size(),
                                    [&](std::size_t i) {
                                      const float hardness =
                                          rock.bed_hardness(i, rock.hardened(i, height[i]));
                                      return hardness * hardness * hardness;
                                    }),
                          reach);
  const Field smooth = blur(height, reach, Beyond::slope);
  for_cells(height.cells(), [&](std::size_t i) {
    height[i] = rock.hardened(i, math::mix(height[i], smooth[i], 6 * hard[i]));
  });
  // A cliff that is narrower than a cell would show the grid's stairs.
  const Field eased = blur(height, 0.7, Beyond::slope);
  for_cells(height.cells(), [&](std::size_t i) { height[i] = math::mix(height[i], eased[i], 6 * hard[i]); });
  return height;
}

/// How deep new gullies should be, against the usual. Land that is still rough from one sample to the next
/// goes on being rough below that, and land that is already rounding off does not. A smooth sketch says
/// neither.
float texture_trend(const Surface& old) {
  const Field& height = old.height;
  const auto width = static_cast<std::size_t>(height.width());
  const auto mean_square = [&](const auto& value) {
    return sum_cells(height.cells(),
                     [&](std::size_t i) { return old.sites[i] == Site::land ? value(i) : 0; });
  };
  const auto square = [](double value) { return value * value; };
  const double bend = mean_square([&](std::size_t i) {
    return square(height[i - 1] + height[i + 1] + height[i - width] + height[i + width] - 4 * height[i]);
  });
  const double rise = mean_square([&](std::size_t i) {
    return (square(height[i + 1] - height[i - 1]) + square(height[i + width] - height[i - width])) / 4;
  });
  const auto ratio = static_cast<float>(bend / (rise + 1e-30));  // about 2 on real land
  return math::mix(1, std::clamp(0.25F + ratio / 2.9F, 0.5F, 1.35F), math::smoothstep(0.2F, 0.7F, ratio));
}

/// How steep the new slopes may be. Gullies come in patches, and go deepest where the land is already rugged.
Field plan_slopes(const Surface& old, float trend, const Refinement& plan, const Progress& progress) {
  const Field slope = steepness(old.height, old.grid);
  const Field around = blur(slope, 1.2);
  const Field patches = fractal_field(
      {.frequency = old.grid.size.longer_side() / 14.0, .octaves = 2, .seed = plan.seed}, old.grid, progress);
  return map_cells(slope.size(), [&](std::size_t i) {
    const float own =
        std::min(around[i], 2 * slope[i] + 0.3F * around[i]);  // a plain beside a hill stays one
    return 2.6F * std::max(trend, 1.0F) * plan.detail[i] * own * std::max(1 + 0.6F * patches[i], 0.2F);
  });
}

void replace_land(Surface& surface, const Field& height) {
  for_cells_wide(height.cells(), [own = surface.height.data(), sites = surface.sites.data(),
                                  other = height.data()](std::size_t i) {
    const float land = other[i];
    own[i] = sites[i] == Site::sea ? own[i] : land;
  });
}

/// Bends the finest gullies off the grid's lines, and rounds them by the share `softness`.
void weather(Surface& land, float softness, std::uint64_t seed, const Progress& progress) {
  Field bent = enlarge_and_bend(land.height, land.grid, land.grid.size, 1, seed, progress);
  const Field soft = blur(bent, 0.9, Beyond::slope);
  for_cells(bent.cells(), [&](std::size_t i) { bent[i] = math::mix(bent[i], soft[i], softness); });
  replace_land(land, bent);
}

/// Adds back a share of what the finer land, averaged down, lacks of the old.
void hold_to(const Surface& old, float share, Surface& fine) {
  Field error = resample(fine.height, fine.grid, old.grid.size, Interpolation::cubic);
  for_cells(error.cells(),
            [&](std::size_t i) { error[i] = is_ground(old.sites[i]) ? old.height[i] - error[i] : 0; });
  error = resample(error, old.grid, fine.grid.size, Interpolation::cubic);
  for_cells(error.cells(), [&](std::size_t i) { error[i] = fine.height[i] + share * error[i]; });
  replace_land(fine, error);
}

Rock rock_at(const Terrain& terrain, Size size) { return Rock(terrain).resampled(terrain.grid(), size); }

/// The surface on the scale of Rock::softened.
Surface soft_surface(const Terrain& terrain, Size size) {
  Surface surface = make_surface(bare_land(terrain, size));
  if (!Rock(terrain).bedded()) return surface;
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
           .freedom = {},
           .gain = 1,
           .steepest = 1.6F,
           .lowest = lowest,
           .trunk_cells = 110,
           .silt = kSilted,
           .rebound = 0.4F,
           .rounds = 6,
           .seed = seed,
           .creep = creep,
           .broad_cells = 5},
          progress);
}

}  // namespace

Field refined_heights(const Terrain& terrain, Size final_size, const Refinement& plan,
                      const Progress& progress) {
  const Surface old = soft_surface(terrain, terrain.size());
  const float trend = texture_trend(old);
  const Field slopes = plan_slopes(old, trend, plan, progress);
  const float lowest = statistics(old.height).min;
  const std::vector<Place> sinks = find_sinks(old, progress);
  Surface land = old;
  double done = 0;
  while (land.grid.size != final_size) {
    const int side = 2 * land.grid.size.longer_side();
    const Size next = side * 5 > final_size.longer_side() * 4 ? final_size : terrain.grid().size_for(side);
    const std::uint64_t seed = hash(plan.seed, side);
    const Surface coarse = std::exchange(land, soft_surface(terrain, next));
    replace_land(land, enlarge_and_bend(coarse.height, coarse.grid, next, 1.2F, seed, progress));
    open_sinks(sinks, old.grid.size, land);
    const double reached = static_cast<double>(next.longer_side()) / final_size.longer_side();
    cut_gullies(land, resample(slopes, old.grid, next, Interpolation::spline), lowest, plan.creep, seed,
                progress.part(std::exchange(done, reached), reached));
    if (next == final_size)
      weather(land, std::clamp(4.5F * plan.creep * (1 - trend), 0.0F, 1.0F), seed + 1, progress);
    hold_to(old, plan.fidelity, land);
  }
  Router router(land, progress);
  router.route();
  Field height = drained_heights(land, router, {kSilted});
  return Rock(terrain).bedded() ? with_cliffs(std::move(height), rock_at(terrain, final_size))
                                : std::move(height);
}

}  // namespace hogback
