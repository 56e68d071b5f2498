#include "run/preview.h"

#include "recipe/catalogue.h"

namespace hogback {
namespace {

/// Up to this side, passes that only sculpt are quick enough to run as they are.
constexpr int kQuickSide = 512;

/// `scale` is the preview's grid over the true one, and `side` the longer side of the preview's.
void shrink_step(Step& step, double scale, int side) {
  for (const Parameter& parameter : step.pass->parameters) {
    auto* value = std::get_if<double>(&step.settings.at(std::string(parameter.name)));
    if (value == nullptr) continue;
    if (parameter.scaling == Scaling::side || parameter.scaling == Scaling::first_side)
      *value = std::min<double>(*value, side);
    if (parameter.scaling == Scaling::area) *value *= scale * scale;
    if (parameter.scaling == Scaling::length) *value *= scale;
    if (parameter.type == ParameterType::integer) *value = std::ceil(*value);
    *value = std::clamp(*value, parameter.range.low, parameter.range.high);
  }
}

std::optional<std::string> key_with(Scaling scaling, const Pass& pass) {
  for (const Parameter& parameter : pass.parameters) {
    if (parameter.scaling == scaling) return std::string(parameter.name);
  }
  return std::nullopt;
}

/// Whether even the largest of the pass's features are too fine for the preview, which would enlarge them.
bool too_fine(const Step& step, int side) {
  const std::optional<std::string> coarsest = key_with(Scaling::first_side, *step.pass);
  return step.pass->erode && coarsest && std::get<double>(step.settings.at(*coarsest)) > side;
}

/// Where rivers go turns on the least difference in the land. So a pass that lays them out on a coarse grid
/// must be given its true input. Returns how many passes that takes.
std::size_t passes_to_layout(const Recipe& recipe, const Grids& grids, int side) {
  if (grids.first.size.longer_side() > kQuickSide) return 0;
  std::size_t count = 0;
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    ++count;
    if (step.pass->new_size) break;
    if (!step.pass->erode) continue;
    return work_size_of(*step.pass, grids.first, step.settings, grids.final_size_for(step)).longer_side() <=
                   side
               ? count
               : 0;
  }
  return 0;
}

Start shrunk_start(const Recipe& recipe, const Grids& grids, int first_side, int side) {
  Start start = recipe.start;
  start.enlarge.reset();
  start.start_cell.reset();
  start.size = first_side;
  if (grids.final_size) {
    start.start_size = first_side;
    start.size = std::min(grids.final_size->longer_side(), side);
  }
  if (recipe.start.size && std::holds_alternative<Size>(*recipe.start.size))
    start.size = grids.first.size_for(std::get<int>(*start.size));
  const bool plain_of_cells = !start.file && recipe.inputs.empty() && start.reading.cell;
  if (plain_of_cells) {
    start.reading.cell.reset();
    start.extent = grids.first.extent();
  }
  return start;
}

Step resampling_step(int side, const std::string& place) {
  const Pass& pass = find_pass("resample");
  return {.pass = &pass,
          .id = "preview",
          .settings = complete_settings(pass.parameters, {{"size", static_cast<double>(side)}}),
          .place = place};
}

}  // namespace

std::optional<Recipe> preview_of(const Recipe& recipe, const RunPlan& plan, int side) {
  const Grids& grids = plan.grids;
  if (grids.window) return std::nullopt;  // its numbers count the samples of the true grid
  const int whole = check_size(recipe, grids).longer_side();
  if (std::max(whole, grids.first.size.longer_side()) < 1.5 * side) return std::nullopt;

  // A recipe that starts coarse does most of its work there.
  const int first_side = std::min(grids.first.size.longer_side(), grids.final_size ? side * 2 / 3 : side);
  const std::size_t kept = std::max(plan.cached, passes_to_layout(recipe, grids, first_side));
  Recipe small = recipe;
  small.steps.clear();
  if (kept == 0) small.start = shrunk_start(recipe, grids, first_side, side);

  Grid grid = grids.first;
  int small_side = first_side;
  std::size_t count = 0;
  bool worn = false;
  for (Step step : recipe.steps) {
    const bool shrinks = recipe.runs(step) && ++count > kept;
    if (shrinks && kept > 0 && count == kept + 1)
      small.steps.push_back(resampling_step(small_side, step.place));
    const Size work = recipe.runs(step)
                          ? work_size_of(*step.pass, grid, step.settings, grids.final_size_for(step))
                          : grid.size;
    if (recipe.runs(step) && step.pass->new_size) {
      grid = grid.resized(work);
      small_side = std::min(work.longer_side(), side);
      if (shrinks)
        step.settings.at(key_with(Scaling::new_side, *step.pass).value()) = static_cast<double>(small_side);
    } else if (shrinks) {
      // The first pass stays, being the one that was changed, and so does the first to write `wear`.
      if (count > kept + 1 && worn && too_fine(step, small_side)) continue;
      shrink_step(step, std::min(1.0, static_cast<double>(small_side) / work.longer_side()), small_side);
    }
    worn = worn || (recipe.runs(step) && step.pass->erode);
    small.steps.push_back(std::move(step));
  }
  if (kept > 0 && count <= kept) return std::nullopt;
  return small;
}

}  // namespace hogback
