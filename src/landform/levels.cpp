#include "landform/levels.h"

#include "core/hash.h"
#include "filter/fractal.h"
#include "filter/resample.h"
#include "filter/warp.h"

namespace hogback {
namespace {

/// The noise of `enlarge_and_bend`, chosen by eye.
struct BendTuning {
  /// The size of the largest bends, in cells of the new grid.
  static constexpr double kWavelength = 12;
  static constexpr int kOctaves = 2;
};

}  // namespace

std::vector<GridLevel> plan_levels(const Grid& grid, Size final_size, const LevelSchedule& schedule) {
  const auto cost = [&](Size size) {
    return schedule.cost_by == LevelSchedule::CostBy::cells ? static_cast<double>(size.cells())
                                                            : static_cast<double>(size.longer_side());
  };
  std::vector<GridLevel> levels;
  const auto add = [&](Size size, int nominal_side) {
    const int seed_side =
        schedule.seed_by == LevelSchedule::SeedBy::actual_side ? size.longer_side() : nominal_side;
    levels.push_back({size, nominal_side, hash(schedule.seed, seed_side), cost(size) / cost(final_size)});
  };
  int side = schedule.first_side;
  for (; side <= schedule.snap_share * final_size.longer_side(); side *= 2) {
    const Size size = grid.size_for(side);
    add({std::max(size.width, schedule.min_side), std::max(size.height, schedule.min_side)}, side);
  }
  add(final_size, side);
  return levels;
}

void for_levels(const std::vector<GridLevel>& levels, const Progress& progress,
                const std::function<void(const GridLevel&, const Progress&)>& solve) {
  double done = 0;
  for (const GridLevel& level : levels) {
    solve(level, progress.part(done, level.done));
    done = level.done;
  }
}

Field enlarge_and_bend(const Field& height, const Grid& grid, Size size, float bend, std::uint64_t seed,
                       const Progress& progress) {
  const auto bends = [&](std::string_view axis) {
    return fractal_field({.frequency = size.longer_side() / BendTuning::kWavelength,
                          .octaves = BendTuning::kOctaves,
                          .seed = hash(seed, axis)},
                         grid.resized(size), progress);
  };
  return warp(resample(height, grid, size, Interpolation::cubic), bends("x"), bends("y"), bend);
}

}  // namespace hogback
