#include "core/hash.h"
#include "core/math.h"
#include "core/statistics.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "flow/router.h"
#include "passes/erode/dissect.h"
#include "passes/generate/fractal.h"
#include "passes/geology/settle.h"
#include "passes/pass.h"

namespace hogback {
namespace {

/// Levels with fewer samples than this lay out the valleys; finer ones add gullies to them.
constexpr int kLayoutSide = 256;

Field lake_depths(const Surface& surface, const Progress& progress) {
  Router router(surface, progress);
  router.route();
  return map_cells(surface.grid.size,
                   [&](std::size_t i) { return std::max(router.lake_level(i) - surface.height[i], 0.0F); });
}

/// From 1 for land that water has never shaped, to 0 for land that has its valleys. Real land holds almost
/// no water in closed basins, and gets much steeper as it is seen more closely; noise fails one or both.
float measure_youth(const Surface& surface, const Progress& progress) {
  const auto steepness_at = [&](int side) {
    return mean_steepness(resample(surface, surface.grid.size_for(side)));
  };
  const double fine = steepness_at(kLayoutSide);
  const double coarse = steepness_at(kLayoutSide / 12);
  if (fine == 0 || coarse == 0) return 1;
  const Field lakes = lake_depths(surface, progress);
  const double water = mean_on_ground(surface, [&](std::size_t i) { return lakes[i]; });
  const double step = fine * surface.grid.extent() / kLayoutSide;
  // A small crop of a survey has too few cells to steepen much, so a place on Earth counts as evidence too.
  const bool surveyed = surface.grid.georeference && !surface.grid.georeference->crs.empty();
  const float ponded = surveyed ? 0.3F : 0.05F;
  return std::max(math::smoothstep(ponded, 4 * ponded, static_cast<float>(water / step)),
                  1 - math::smoothstep(surveyed ? 1.05F : 1.5F, surveyed ? 1.15F : 1.9F,
                                       static_cast<float>(fine / coarse)));
}

/// How steep young land's hillsides will be: most on slopes and heights, least in basins, and patchy, as
/// rock is.
Field plan_steepness(const Surface& surface, const Field& lakes, std::uint64_t seed,
                     const Progress& progress) {
  const Size size = surface.grid.size;
  const Field land = map_cells(size, [&](std::size_t i) { return surface.height[i] + 0.2F * lakes[i]; });
  const Field slope = blur(steepness(land, surface.grid), 1.5);
  const Field surroundings = blur(land, 5, Beyond::slope);
  const Field patches = fractal_field({.frequency = 3, .octaves = 3, .seed = seed}, surface.grid, progress);
  const Field region = blur(slope, 4);
  const auto cell = static_cast<float>(std::sqrt(surface.grid.cell_area()));
  return map_cells(size, [&](std::size_t i) {
    const float rugged = math::mix(slope[i], region[i], 0.5F) + 0.25F * (land[i] - surroundings[i]) / cell;
    return 5 * std::max(rugged, 0.15F * region[i]) * std::max(1 + 0.45F * patches[i], 0.3F);
  });
}

/// Squeezes the tops of any ridges that have grown past `summit`, without flattening them.
void keep_under(float summit, Field& height) {
  const float excess = statistics(height).max - summit;
  if (excess <= 0) return;
  for_cells(height.cells(),
            [&](std::size_t i) { height[i] -= std::max(height[i] - (summit - excess), 0.0F) / 2; });
}

/// The levels in turn. Only the change to the land passes from one to the next, so that whatever detail
/// the land has of its own is there when a level reaches it.
class Cascade {
 public:
  struct Settings {
    float youth;
    float ruggedness;
    float steepest;
    float silt;
  };

  Cascade(const Ground& land, Size coarsest, Settings settings, const PassContext& context)
      : land_(land), settings_(settings), seed_(context.seed) {
    const Surface start = resample(land, coarsest);
    first_grid_ = grid_ = start.grid;
    lakes_ = lake_depths(start, context.progress);
    planned_ = plan_steepness(start, lakes_, hash(seed_, "patches"), context.progress);
    settings_.steepest = std::max(settings.steepest, 0.6F * settings.ruggedness * quantile(planned_, 0.75));
    lowest_ = std::max(statistics(land.height).min, land.grid.sea_level.value_or(-kMaxHeight));
    change_ = Field(coarsest, 0.0F);
  }

  void add_level(Size size, const Progress& progress) {
    const bool first = size == first_grid_.size;
    const std::uint64_t seed = hash(seed_, size.longer_side());
    Surface surface = resample(land_, size);
    const float effect = effect_at(surface);
    if (!first) refine_change(surface.grid, seed, progress);
    if (effect == 0) return;

    const Field original = surface.height;
    Field ceiling = resample(lakes_, first_grid_, size, Interpolation::spline);
    for_cells(size.cells(), [&](std::size_t i) {
      if (surface.sites[i] == Site::sea) change_[i] = 0;
      surface.height[i] += change_[i];
      ceiling[i] = original[i] + 0.6F * ceiling[i];
    });
    // A finer grid has more cells in the same area, and would need a gain of 4^0.45 = 1.87 a level to ask
    // for the same slopes. With less, each level deepens the streams of the last and adds its own.
    const double doublings = doublings_between(first_grid_.size, size);
    const float young = settings_.youth;
    const Field freedom =
        land_.strength.empty()
            ? Field()
            : resample(
                  map_cells(land_.grid.size,
                            [&](std::size_t i) { return is_ground(land_.sites[i]) ? land_.strength[i] : 1; }),
                  land_.grid, size, Interpolation::linear);
    const bool early = size.longer_side() < kLayoutSide / 2;
    dissect(
        surface,
        {.original = original,
         .ceiling = ceiling,
         .steepness = steepness_for(surface, ceiling, progress),
         .freedom = freedom,
         .gain = math::mix(1, static_cast<float>(std::min(0.345 * math::pow(1.45, doublings), 2.2)), young),
         .steepest = settings_.steepest,
         .lowest = lowest_,
         .trunk_cells = first ? 3000 : math::mix(60, 400, young),
         .silt = first ? settings_.silt : std::max(settings_.silt, 0.4F),
         .rebound = early ? 0.04F : 0,
         .rounds = early ? 20 : 8,
         .seed = seed},
        progress);
    for_cells(size.cells(), [&](std::size_t i) {
      change_[i] = surface.sites[i] == Site::outside
                       ? kVoid
                       : math::mix(change_[i], surface.height[i] - original[i], effect);
    });
    change_ = bridge_voids(std::move(change_));
  }

  [[nodiscard]] const Field& change() const { return change_; }

 private:
  static double doublings_between(Size from, Size to) {
    return math::log(static_cast<double>(to.longer_side()) / from.longer_side()) / std::numbers::ln2;
  }

  /// Old land keeps its layout. It takes the finest gullies lightly, and others at scales where it is blank.
  float effect_at(const Surface& surface) {
    if (settings_.youth == 1) return 1;
    const double slope = mean_steepness(surface);
    const double coarser = std::exchange(coarser_slope_, slope);
    const bool last = surface.grid.size == land_.grid.size;
    if (surface.grid.size.longer_side() < kLayoutSide && !last) return settings_.youth;
    const double gain =
        coarser > 0 ? (slope / coarser - 1) / doublings_between(grid_.size, surface.grid.size) : 1;
    return std::max({settings_.youth,
                     last ? std::min(static_cast<float>(surface.grid.size.longer_side()) / 1600, 0.5F) : 0,
                     1 - math::smoothstep(0.02F, 0.07F, static_cast<float>(gain))});
  }

  /// Takes the change to a finer grid, bent a little so that its valleys leave the coarse one's lines.
  void refine_change(const Grid& fine, std::uint64_t seed, const Progress& progress) {
    // On old land the change must stay with the valleys that it was cut for.
    change_ =
        enlarge_and_bend(change_, grid_, fine.size, math::mix(0.4F, 1.1F, settings_.youth), seed, progress);
    grid_ = fine;
  }

  [[nodiscard]] Field steepness_for(const Surface& surface, const Field& ceiling,
                                    const Progress& progress) const {
    Field steep = resample(planned_, first_grid_, surface.grid.size, Interpolation::spline);
    {
      const auto shortest_slope = static_cast<float>(surface.grid.extent() / 100);
      // Hard and soft rock break the divides into peaks and passes. In even rock they run dead straight.
      const Field rock = fractal_field(
          {.frequency = 7, .octaves = 4, .gain = 0.75, .seed = hash(seed_, "rock")}, surface.grid, progress);
      for_cells(steep.cells(), [&](std::size_t i) {
        const float room =
            std::max(ceiling[i] - lowest_, 0.0F);  // a plain at the very bottom has none to cut into
        steep[i] = std::min(steep[i] * std::max(1 + 0.5F * rock[i], 0.35F), room / shortest_slope);
      });
    }
    const Field own = settings_.youth < 1 ? blur(steepness(surface.height, surface.grid), 1.5) : Field();
    for_cells(steep.cells(), [&](std::size_t i) {
      steep[i] = settings_.ruggedness *
                 (own.empty() ? steep[i] : math::mix(2.1F * own[i], steep[i], settings_.youth));
    });
    if (land_.rock.all_soft()) return steep;
    const Rock rock = land_.rock.resampled(land_.grid, steep.size());
    for_cells(steep.cells(),
              [&](std::size_t i) { steep[i] *= steepening(rock.hardness(i, surface.height[i])); });
    return steep;
  }

  const Ground& land_;
  Settings settings_;
  std::uint64_t seed_;
  Grid first_grid_;
  Field lakes_;    // on the first grid
  Field planned_;  // likewise
  float lowest_ = 0;
  double coarser_slope_ = 0;
  Grid grid_;  // of the change
  Field change_;
};

struct Valleys {
  static constexpr About kAbout{
      .kind = "valleys",
      .summary = "Cuts branching valleys and sharp ridges at every scale, and keeps the large shapes.",
      .method =
          "From a coarse grid up to the terrain's own, doubling each time, the land settles toward the "
          "slope that rivers have at steady state, S ∝ A^−0.45. Every size passes through the same coarse "
          "grids, so a larger one has the same valleys with finer branches. Steepness follows the land's "
          "own, so any relief works. Land that already has valleys keeps them, and gains only gullies.",
      .takes_work_size = true,
      .bytes_per_cell = 60};

  int coarsest;
  float ruggedness;
  double max_slope;
  float silt;
  std::optional<float> youth;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Valleys::coarsest, {.name = "coarsest", .unit = "samples", .initial = 32.0, .range = {8, 4096}, .slider = {16, 256},
          .help = "The longer side of the first grid: fewer samples give larger valleys, which change the land more."}),
      declare(&Valleys::ruggedness, {.name = "ruggedness", .initial = 1.0, .range = {0.1, 4}, .slider = {0.5, 2},
          .help = "How deep and steep the valleys are."}),
      declare(&Valleys::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 45.0, .range = {5, 85}, .slider = {25, 70},
          .help = "New slopes stay under this, unless the land is steep to begin with."}),
      declare(&Valleys::silt, {.name = "silt", .initial = 0.2, .range = {0, 1}, .slider = {0, 1},
          .help = "The share of a closed basin's depth that fills into a plain; a gorge drains the rest."}),
      declare(&Valleys::youth, {.name = "youth", .range = {0, 1}, .slider = {0, 1},
          .help = "At 1 new valleys are laid out; at 0 the land keeps its own. When off, it is measured."})};
  // clang-format on

  void run(Ground& ground, PassContext& context) const {
    const Grid& grid = ground.grid;
    std::vector<Size> sizes;
    for (int side = coarsest; side * std::numbers::sqrt2 < grid.size.longer_side(); side *= 2)
      sizes.push_back(grid.size_for(side));
    sizes.push_back(grid.size);

    const float young = youth ? *youth : measure_youth(ground, context.progress);
    Cascade cascade(ground, sizes.front(),
                    {young, ruggedness, static_cast<float>(math::tan_degrees(max_slope)), silt}, context);
    double done = 0;
    for (const Size size : sizes) {
      const double reached = static_cast<double>(size.cells()) / static_cast<double>(grid.size.cells());
      cascade.add_level(size, context.progress.part(std::exchange(done, reached), reached));
    }
    const float summit = statistics(ground.height).max;
    for_cells(grid.size.cells(), [&](std::size_t i) { ground.height[i] += cascade.change()[i]; });
    keep_under(summit, ground.height);
    context.count("youth", young);
  }
};

}  // namespace

Pass valleys_pass() { return define_pass<Valleys>(); }

}  // namespace hogback
