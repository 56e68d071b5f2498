#include "landform/placed/regrade.h"

#include "core/hash.h"
#include "filter/blur.h"
#include "filter/resample.h"
#include "flow/router.h"
#include "landform/levels.h"
#include "landform/placed/patch_drainage.h"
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
  static constexpr double kLeastHillCells = 2.4;
  static constexpr double kMostHillCells = 7;
  /// The share of the way to a blur of this sigma that the change on hillslopes creeps in a round.
  static constexpr float kCreep = 0.3F;
  static constexpr double kCreepBlur = 0.8;
  /// On the steepest old land, this share of the added slope is left.
  static constexpr float kLeastAdded = 0.25F;
  /// A stream keeps this share of its old fall, and at least this slope.
  static constexpr float kKeptFall = 0.4F;
  static constexpr float kLeastFall = 0.002F;
  /// The change is blurred by this share of the old land's slope_length, by at least this many cells, and by
  /// at most this share of the coarsest.
  static constexpr double kRounding = 0.3;
  static constexpr double kLeastRounding = 0.55;
  static constexpr double kMostRounding = 0.15;
  /// A coarse cell is an outlet if this share of it is.
  static constexpr float kOutletShare = 0.08F;
};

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
  const Field room = patch.room();
  for_cells(held.cells(), [&](std::size_t i) {
    if (plan.outlets[i] != 0 && held[i] == 0) return;
    for (Field* field : {&plan.guess, &plan.least, &plan.most})
      (*field)[i] = std::clamp((*field)[i], -room[i], room[i]);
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
  const double coarsest = std::min(plan.coarsest_cell, grid.extent());
  for (int level = 0; std::ldexp(coarsest, -level) > kSnap * finest; ++level)
    add(std::ldexp(coarsest, -level));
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
  return drain_hollows(patch, base, plan, std::move(change));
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

}  // namespace hogback
