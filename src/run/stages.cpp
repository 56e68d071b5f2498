#include "run/stages.h"

#include <fmt/format.h>

#include <span>

namespace hogback {
namespace {

using Steps = std::span<const Step* const>;

/// The world stage has no more samples along a side than this, unless its input has. On a very large map, its
/// cells are then wider than `world_cell`.
constexpr double kLargestWorld = 4097;

/// The local stage enlarges the world by at least this factor, or else the world stage makes the final size.
constexpr double kLeastEnlargement = 1.5;

/// The fewest samples along a side at which the last pass that goes to the final size still doubles its grid,
/// and so still does its job.
int least_world_side(const Grid& first, Steps world) {
  Grid grid = first;
  int side = 2;
  for (const Step* step : world) {
    if (follows_final_size(*step->pass, step->settings)) {
      side = 2 * grid.size.longer_side();
    } else {
      grid = grid_after(*step->pass, grid, step->settings, std::nullopt);
    }
  }
  return side;
}

void size_world(Grids& grids, Steps world, const Step& local, int least_side) {
  for (const Step* step : world) grids.world_steps.push_back(step->id);
  grids.local_start = local.id;
  grids.world_size = grids.final_size;
  const bool resizes = std::any_of(world.begin(), world.end(),
                                   [](const Step* step) { return step->pass->new_size != nullptr; });
  if (!follows_final_size(*local.pass, local.settings) || (resizes && !grids.final_size)) return;

  const Size wanted = grids.final_size.value_or(grids.first.size);
  const double cells =
      std::min(grids.first.extent() / local.pass->world_cell(local.settings), kLargestWorld - 1);
  const int side = std::max({static_cast<int>(std::lround(cells)) + (grids.first.georeference ? 0 : 1),
                             least_side, least_world_side(grids.first, world)});
  if (kLeastEnlargement * side > wanted.longer_side()) return;
  grids.world_size = grids.first.resized(wanted).size_for(side);
  // A recipe with no `start_size` starts on the world's grid.
  if (!grids.final_size) grids.first = grids.first.resized(*grids.world_size);
  grids.final_size = wanted;
}

/// The reach of the passes after the one that starts the local stage, or else why a window needs the whole
/// map.
std::variant<int, std::string> local_margin(const Grids& grids, const Recipe& recipe) {
  if (grids.local_start.empty()) return "the run has no `ground` pass";
  const Grid grid = final_grid(grids, recipe);
  std::int64_t margin = 0;
  bool local = false;
  for (const Step* step : running_steps(recipe)) {
    if (!std::exchange(local, local || step->id == grids.local_start)) continue;
    const std::optional<int> reach = reach_of(*step->pass, grid, step->settings);
    if (!reach) return fmt::format("pass '{}' needs all of it", step->id);
    margin += *reach;
  }
  return static_cast<int>(std::min<std::int64_t>(margin, kMaxMapSide));
}

}  // namespace

std::vector<const Step*> running_steps(const Recipe& recipe) {
  std::vector<const Step*> steps;
  for (const Step& step : recipe.steps) {
    if (recipe.runs(step)) steps.push_back(&step);
  }
  return steps;
}

Grid grid_before(std::string_view id, const Grids& grids, const Recipe& recipe) {
  Grid grid = grids.first;
  for (const Step* step : running_steps(recipe)) {
    if (step->id == id) break;
    grid = grid_after(*step->pass, grid, step->settings, grids.final_size_for(*step));
  }
  return grid;
}

std::string why_not_local(const Grids& grids, const Recipe& recipe) {
  const auto margin = local_margin(grids, recipe);
  return std::holds_alternative<int>(margin) ? "" : std::get<std::string>(margin);
}

Grids with_window(Grids grids, const Recipe& recipe, const Window& window) {
  const Grid grid = final_grid(grids, recipe);
  static_cast<void>(grid.part(window));
  grids.window = window;
  if (const auto margin = local_margin(grids, recipe); std::holds_alternative<int>(margin)) {
    grids.built = window.grown(std::get<int>(margin), grid.size);
  } else {
    grids.why_whole = "the window is cut from the whole map, because " + std::get<std::string>(margin);
  }
  return grids;
}

Grids with_stages(Grids grids, const Recipe& recipe, int least_side) {
  const std::vector<const Step*> steps = running_steps(recipe);
  const auto tail = std::find_if(steps.rbegin(), steps.rend(), [](const Step* step) {
                      return step->pass->world_cell != nullptr;
                    }).base();
  if (tail != steps.begin()) size_world(grids, Steps(steps.begin(), tail - 1), **(tail - 1), least_side);

  if (!recipe.start.window) return grids;
  const Grid grid = final_grid(grids, recipe);
  if (grids.final_size && grid.size != *grids.final_size && grid.size == grids.first.size) {
    throw InputError(
        fmt::format("the window is a part of the final {} x {} samples, but this run ends on its first {} x "
                    "{}; run a later "
                    "pass too, or switch the window off",
                    grids.final_size->width, grids.final_size->height, grid.size.width, grid.size.height));
  }
  return with_window(std::move(grids), recipe, *recipe.start.window);
}

}  // namespace hogback
