#include "landform/placed/regrade.h"

#include "core/hash.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "flow/drain.h"
#include "landform/levels.h"
#include "landform/placed/texture.h"
#include "landform/steady_state.h"

namespace hogback {
namespace {

/// Chosen by eye, on hillshades of features in the built-in lands and in the surveys bigtujunga and olympic.
struct RegradeTuning {
  static constexpr int kFirstRounds = 18;
  static constexpr int kRounds = 6;
  static constexpr int kLastRounds = 4;
  static constexpr float kRelaxation = 0.45F;
  /// The cells by which the change is bent between levels, off the lines of the coarser grid.
  static constexpr float kBend = 1.2F;
  /// A hillslope is this many metres long, within these numbers of a level's cells.
  static constexpr double kHillLength = 90;
  static constexpr double kLeastHillCells = 1.4;
  static constexpr double kMostHillCells = 7;
  /// The share of the way to a blur of this sigma that the change on hillslopes creeps in a round.
  static constexpr float kCreep = 0.3F;
  static constexpr double kCreepBlur = 0.8;
  /// On the steepest old land, this share of the added slope is left.
  static constexpr float kLeastAdded = 0.25F;
  /// A stream keeps this share of its old fall, and at least this slope.
  static constexpr float kKeptFall = 0.4F;
  static constexpr float kLeastFall = 0.002F;
  /// Metres that the change may grow for each metre from held ground, beyond a margin of this many cells.
  static constexpr float kHeldSlope = 0.55F;
  static constexpr float kHeldMargin = 1.5F;
  /// The share of a last hollow's depth that is filled, and not cut through.
  static constexpr float kSilt = 0.5F;
  /// A hollow is not filled where it is deeper than this many metres on ground that may not change.
  static constexpr float kLowestWall = 1;
  /// A breach is widened by a cell and blurred by this sigma, in cells, and then needs this factor to be
  /// about as deep.
  static constexpr double kBreachBlur = 1.1;
  static constexpr float kBreachGain = 1.3F;
  /// The change is blurred by this share of the old land's slope_length, by at least this many cells, and by
  /// at most this share of the coarsest.
  static constexpr double kRounding = 0.3;
  static constexpr double kLeastRounding = 0.55;
  static constexpr double kMostRounding = 0.15;
  /// A coarse cell is an outlet if this share of it is.
  static constexpr float kOutletShare = 0.08F;
};

Surface surface_with_outlets(const Grid& grid, Field height, const Marks& outlets) {
  Raster<Site> sites = map_points<Site>(grid.size, [&](int x, int y) {
    if (outlets(x, y) != 0) return Site::sea;
    return x == 0 || y == 0 || x == grid.size.width - 1 || y == grid.size.height - 1 ? Site::rim : Site::land;
  });
  return {grid, std::move(height), std::move(sites)};
}

/// The land with its hollows full. The solver works on this, so that it leaves old hollows as they are.
Field without_hollows(const Grid& grid, const Field& land, const Marks& outlets, const Progress& progress) {
  const Surface surface = surface_with_outlets(grid, land, outlets);
  Router router(surface, progress);
  router.route();
  return map_cells(grid.size, [&](std::size_t i) {
    return is_outlet(surface.sites[i]) ? land[i] : router.water_level(i);
  });
}

/// The cells of the edge from which water runs inward. They are walls to the solver, or a dammed stream would
/// seem to drain back the way that it came.
Region inlets_of(const Surface& surface) {
  Region inlets = rim_cells(surface);
  std::erase_if(inlets, [&](std::size_t cell) {
    return !touches(surface.grid.size, cell, [&](std::size_t next) {
      return surface.sites[next] == Site::land && surface.height[next] < surface.height[cell];
    });
  });
  return inlets;
}

/// One grid of the solve.
class RegradeLevel {
 public:
  RegradeLevel(const Patch& patch, const Field& filled, const Regrading& plan, Size size)
      : plan_(plan),
        grid_(patch.grid().resized(size)),
        frame_{patch.frame().origin, grid_.cell_x, grid_.cell_y},
        seed_(hash(patch.seed(), static_cast<std::uint64_t>(size.longer_side()))),
        progress_(patch.progress()),
        creep_(size, 0.0F) {
    const auto shrunk = [&](const Field& field) {
      return size == patch.size() ? field : resample(field, patch.grid(), size, Interpolation::linear);
    };
    const Field share =
        shrunk(map_cells(patch.size(), [&](std::size_t i) { return plan.outlets[i] != 0 ? 1.0F : 0.0F; }));
    const Marks outlets = mark_cells(size, [&](std::size_t i) { return share[i] > Tuning::kOutletShare; });
    land_ = shrunk(filled);
    least_ = shrunk(plan.least);
    most_ = shrunk(plan.most);
    guess_ = shrunk(plan.guess);
    sinking_ = plan.sinking.empty() ? Field(size, 0.0F) : shrunk(plan.sinking);
    steepness_ = shrunk(plan.steepness);
    surface_ = surface_with_outlets(grid_, land_, outlets);
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] const Field& guess() const { return guess_; }

  Field settle(Field change, int rounds) {
    const Region inlets = inlets_of(surface_);
    Router router(surface_, progress_, SteadyState::kWander, seed_);
    for (int round = 0; round < rounds; ++round) {
      if (plan_.steer) plan_.steer(frame_, change, steepness_);
      for_cells(change.cells(), [&](std::size_t i) {
        change[i] =
            surface_.sites[i] == Site::sea ? guess_[i] : std::max(std::min(change[i], most_[i]), least_[i]);
        surface_.height[i] = land_[i] + change[i];
      });
      for (const std::size_t cell : inlets) surface_.height[cell] = kMaxHeight;
      router.route();
      router.for_catchments([&](Catchment& river) { move_toward_balance(router, river, change); });
      if (plan_.keeps_detail) continue;
      const Field smooth = blur(change, Tuning::kCreepBlur);
      for_cells(change.cells(), [&](std::size_t i) { change[i] += (smooth[i] - change[i]) * creep_[i]; });
    }
    if (plan_.steer) plan_.steer(frame_, change, steepness_);
    return change;
  }

 private:
  using Tuning = RegradeTuning;

  [[nodiscard]] float old_rise(std::size_t from, std::size_t to) const {
    return std::max((land_[to] + sinking_[to]) - (land_[from] + sinking_[from]), 0.0F);
  }

  void move_toward_balance(const Router& router, Catchment& river, Field& change) {
    float* power = river.scratch(0);
    float* target = river.scratch(1);  // first the highest that each entry may be
    const double cell = std::sqrt(grid_.cell_area());
    const double hill_cells =
        std::clamp(Tuning::kHillLength / cell, Tuning::kLeastHillCells, Tuning::kMostHillCells);
    river.accumulate(
        power, [share = static_cast<float>(1 / (hill_cells * hill_cells))](std::size_t) { return share; });
    river.for_entries([&](std::size_t k) {
      const std::size_t i = river.cell(k);
      creep_[i] = k < river.outlets() ? 0 : Tuning::kCreep / (1 + power[k] * power[k] / 4);
      power[k] += 1;
      target[k] = land_[i] + (k < river.outlets() ? change[i] : most_[i]);
    });
    river.raise_to_power(power, -plan_.concavity);
    river.downstream([&](std::size_t k) {
      const std::size_t next = river.receiver(k);
      if (next < river.outlets()) return;
      target[next] =
          std::min(target[next], target[k] - Tuning::kKeptFall * old_rise(river.cell(next), river.cell(k)));
    });
    river.upstream([&](std::size_t k) {
      const std::size_t i = river.cell(k);
      const float run = router.distance(i);
      const float old = old_rise(river.cell(river.receiver(k)), i);
      const float ratio = std::min(steepness_[i] * power[k] / plan_.steepest, 1e6F);
      const float added = std::max(plan_.steepest * run - old, Tuning::kLeastAdded * plan_.steepest * run) *
                          ratio / std::sqrt(1 + ratio * ratio);
      const float foot = target[river.receiver(k)];
      const float wanted = std::min(foot + old + added, std::max(target[k], foot + Tuning::kLeastFall * run));
      target[k] = std::max(std::min(wanted, land_[i] + most_[i]), land_[i] + least_[i]);
      change[i] += Tuning::kRelaxation * (target[k] - land_[i] - change[i]);
    });
  }

  const Regrading& plan_;
  Grid grid_;
  MapFrame frame_;
  std::uint64_t seed_;
  const Progress& progress_;
  Field land_, least_, most_, guess_, sinking_, steepness_, creep_;
  Surface surface_;
};

/// Makes outlets of held ground, and keeps the change small beside it.
void respect_held_ground(const Patch& patch, Regrading& plan) {
  const Marks& held = patch.held();
  if (std::find(held.begin(), held.end(), 1) == held.end()) return;
  const Field cells = proximity(held).distance;
  for_cells(held.cells(), [&](std::size_t i) {
    if (plan.outlets[i] != 0 && held[i] == 0) return;
    const float room =
        RegradeTuning::kHeldSlope * patch.cell() * std::max(cells[i] - RegradeTuning::kHeldMargin, 0.0F);
    for (Field* field : {&plan.guess, &plan.least, &plan.most})
      (*field)[i] = std::clamp((*field)[i], -room, room);
    plan.outlets[i] |= held[i];
  });
}

/// The sizes of the levels, from coarse to fine.
std::vector<Size> regrade_sizes(const Grid& grid, const Regrading& plan) {
  constexpr int kLeastSide = 4;
  constexpr double kSnap = 1.3;  // a level that is nearly as fine as the last is left out
  const double finest = std::max(plan.finest_cell, grid.widest_cell());
  std::vector<Size> sizes;
  const auto add = [&](double cell) {
    const auto side = [&](int samples, double own) {
      return std::min(std::max(static_cast<int>(std::lround((samples - 1) * own / cell)) + 1, kLeastSide),
                      samples);
    };
    sizes.push_back({side(grid.size.width, grid.cell_x), side(grid.size.height, grid.cell_y)});
  };
  for (double cell = std::min(plan.coarsest_cell, grid.extent()); cell > kSnap * finest; cell /= 2) add(cell);
  add(finest < kSnap * grid.widest_cell() ? std::min(grid.cell_x, grid.cell_y) : finest);
  return sizes;
}

/// The metres over which slopes change: their root mean square over that of their differences.
double slope_length(const Field& height, const Grid& grid) {
  const std::size_t width = height.width();
  const std::size_t inner = height.cells() - std::min(2 * width, height.cells());
  const auto squares = [&](float middle, float before) {
    return sum_cells(inner, [&](std::size_t n) {
      const std::size_t i = n + width;
      const double down = height[i + width] + middle * height[i] + before * height[i - width];
      return down * down;
    });
  };
  const double bends = squares(-2, 1);
  return bends > 0 ? grid.cell_y * std::sqrt(squares(-1, 0) / bends) : 0;
}

/// The blur, in cells of `grid`, that makes new ridges about as round as the old ones.
double rounding_for(const Patch& patch, const Grid& grid, const Regrading& plan) {
  const double metres = RegradeTuning::kRounding * slope_length(patch.land(), patch.grid());
  return std::max(std::min(metres, RegradeTuning::kMostRounding * plan.coarsest_cell) / grid.widest_cell(),
                  RegradeTuning::kLeastRounding);
}

Field settled_change(const Patch& patch, const Field& filled, const Regrading& plan) {
  const std::vector<Size> sizes = regrade_sizes(patch.grid(), plan);
  Field change;
  Field guess;
  Grid grid;
  for (std::size_t n = 0; n < sizes.size(); ++n) {
    RegradeLevel level(patch, filled, plan, sizes[n]);
    const int rounds = n == 0                  ? RegradeTuning::kFirstRounds
                       : n + 1 == sizes.size() ? RegradeTuning::kLastRounds
                                               : RegradeTuning::kRounds;
    change = level.settle(n == 0 ? level.guess()
                                 : enlarge_and_bend(change, grid, sizes[n], RegradeTuning::kBend,
                                                    level.seed(), patch.progress()),
                          rounds);
    grid = level.grid();
    if (plan.keeps_detail) guess = level.guess();
  }
  for_cells(guess.cells(), [&](std::size_t i) { change[i] -= guess[i]; });
  change = blur(change, rounding_for(patch, grid, plan));
  if (grid.size != patch.size()) change = resample(change, grid, patch.size(), Interpolation::cubic);
  if (plan.keeps_detail) for_cells(change.cells(), [&](std::size_t i) { change[i] += plan.guess[i]; });
  return change;
}

/// Drains what hollows are left on the map's own cells, as far as the bounds allow. It fills the share `silt`
/// of each.
Regraded drained_change(const Patch& patch, const Field& filled, const Regrading& plan, Field change,
                        float silt) {
  const Window part = patch.on_map();
  const auto own = [&](int x, int y) { return filled.index(part.x + x, part.y + y); };
  const Surface surface = surface_with_outlets(
      {part.size, patch.grid().cell_x, patch.grid().cell_y},
      map_points(part.size, [&](int x, int y) { return filled[own(x, y)] + change[own(x, y)]; }),
      map_points<std::uint8_t>(part.size, [&](int x, int y) { return plan.outlets[own(x, y)]; }));
  Router router(surface, patch.progress());
  router.route();
  Field drained = drained_heights(surface, router, {silt});
  const auto is_free = [&](std::size_t i) { return plan.least[i] < plan.most[i] && plan.outlets[i] == 0; };
  Regraded result;
  for (const Region& pond : router.ponds()) {
    float stuck = 0;
    for (const std::size_t cell : pond) {
      const auto [x, y] = place_of(part.size, cell);
      const float depth = is_free(own(x, y)) ? 0 : router.water_level(cell) - surface.height[cell];
      stuck = std::max(stuck, depth);
      if (depth > result.ponding)
        std::tie(result.ponding, result.pond) = std::pair(depth, patch.frame().at(part.x + x, part.y + y));
    }
    // Silt would end in a wall at the end of the reach.
    for (const std::size_t cell : pond) {
      if (stuck > RegradeTuning::kLowestWall) drained[cell] = std::min(drained[cell], surface.height[cell]);
    }
  }
  for (int y = 0; y < part.size.height; ++y) {
    for (int x = 0; x < part.size.width; ++x) {
      const std::size_t i = own(x, y);
      if (is_free(i)) change[i] = std::max(change[i] + drained(x, y) - surface.height(x, y), plan.least[i]);
    }
  }
  result.change = std::move(change);
  return result;
}

/// A breach is a slot one cell wide, so it is widened into a valley. What still holds water then is filled.
Regraded drained_broadly(const Patch& patch, const Field& base, const Regrading& plan, Field change) {
  const Field breached = drained_change(patch, base, plan, change, RegradeTuning::kSilt).change;
  const Field cuts = blur(map_cells(patch.size(),
                                    [&](std::size_t i) {
                                      float deepest = std::min(breached[i] - change[i], 0.0F);
                                      for_neighbours(patch.size(), i, [&](std::size_t next, std::uint8_t) {
                                        deepest = std::min(deepest, breached[next] - change[next]);
                                      });
                                      return deepest;
                                    }),
                          RegradeTuning::kBreachBlur);
  for_cells(change.cells(), [&](std::size_t i) {
    if (plan.outlets[i] != 0 || plan.least[i] >= plan.most[i]) return;
    change[i] = std::max(std::max(breached[i], change[i]) + RegradeTuning::kBreachGain * cuts[i],
                         std::min(plan.least[i], change[i]));
  });
  return drained_change(patch, base, plan, std::move(change), 1);
}

}  // namespace

Regraded regrade(const Patch& patch, Regrading regrading) {
  Regrading& plan = regrading;
  respect_held_ground(patch, plan);
  const Field& land = patch.land();
  Marks water = patch.held();
  if (const std::optional<float>& sea = patch.sea_level()) {
    constexpr float kShore = 0.05F;  // metres that dry land keeps above the sea
    for_cells(land.cells(), [&](std::size_t i) {
      plan.least[i] =
          std::min(std::max(plan.least[i], std::min(*sea + kShore - land[i], 0.0F)), plan.most[i]);
      if (land[i] > *sea) return;
      water[i] = 1;
      if (plan.most[i] <= 0) plan.outlets[i] = 1;
    });
  }
  // Only the hollows that the land had from the first are left undrained.
  Field filled = without_hollows(patch.grid(), patch.first_land(), water, patch.progress());
  for_cells(land.cells(), [&](std::size_t i) { filled[i] = land[i] + (filled[i] - patch.first_land()[i]); });
  const bool slid = &land != &patch.first_land();
  Field change = settled_change(
      patch, slid ? without_hollows(patch.grid(), land, water, patch.progress()) : filled, plan);
  for_cells(change.cells(), [&](std::size_t i) {
    change[i] =
        plan.outlets[i] != 0 ? plan.guess[i] : std::max(std::min(change[i], plan.most[i]), plan.least[i]);
  });
  if (plan.finish) plan.finish(change);
  // Where the feature sets the heights, the old hollows are gone.
  const Field base =
      map_cells(patch.size(), [&](std::size_t i) { return plan.outlets[i] != 0 ? land[i] : filled[i]; });
  if (!plan.keeps_detail) restore_texture(patch, plan.outlets, change);
  return drained_broadly(patch, base, plan, std::move(change));
}

Regraded drain_change(const Patch& patch, Field change, const Field& room, Marks sinks) {
  // So steep a balance cuts only where a stream must pass.
  constexpr float kSteepness = 30;
  constexpr float kWallSlope = 0.7F;
  const float most_room = *std::max_element(room.begin(), room.end());
  Regrading plan{change,
                 map_cells(patch.size(), [&](std::size_t i) { return change[i] - std::max(room[i], 0.0F); }),
                 change,
                 Field(patch.size(), kSteepness),
                 std::move(sinks),
                 std::move(change)};
  for_cells(room.cells(), [&](std::size_t i) { plan.outlets[i] &= plan.guess[i] != 0 ? 1U : 0U; });
  plan.steepest = kWallSlope;
  plan.coarsest_cell = plan.finest_cell = most_room / 150;
  plan.keeps_detail = true;
  return regrade(patch, std::move(plan));
}

Marks hollows_of(const Patch& patch, const Field& height, float depth) {
  const Field filled = without_hollows(patch.grid(), height, Marks(patch.size(), 0), patch.progress());
  return mark_cells(patch.size(), [&](std::size_t i) { return filled[i] - height[i] > depth; });
}

Field area_from(const Patch& patch, const Marks& source) {
  const Surface surface = surface_with_outlets(patch.grid(), patch.land(), Marks(patch.size(), 0));
  Router router(surface, patch.progress());
  router.route();
  Field area(patch.size(), 0.0F);
  router.for_catchments([&](Catchment& river) {
    float* sum = river.scratch(0);
    river.accumulate(sum, [&, one = static_cast<float>(patch.grid().cell_area())](std::size_t i) {
      return source[i] != 0 ? one : 0;
    });
    river.for_entries([&](std::size_t k) { area[river.cell(k)] = sum[k]; });
  });
  return area;
}

}  // namespace hogback
