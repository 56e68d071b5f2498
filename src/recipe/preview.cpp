#include "recipe/preview.h"

namespace hogback {
namespace {

/// `scale` is the preview's grid over the true one, and `side` the longer side of the preview's.
void shrink_step(Step& step, double scale, int side) {
  for (const Parameter& parameter : step.pass->parameters) {
    auto* value = std::get_if<double>(&step.settings.at(std::string(parameter.name)));
    if (value == nullptr) continue;
    if (parameter.unit == "samples") *value = std::min<double>(*value, side);
    if (parameter.unit == "drops") *value *= scale * scale;
    if (parameter.unit == "cells" || parameter.unit == "steps") *value *= scale;
    if (parameter.type == ParameterType::integer) *value = std::ceil(*value);
    *value = std::clamp(*value, parameter.range.low, parameter.range.high);
  }
}

}  // namespace

std::optional<Recipe> preview_of(const Recipe& recipe, const Grids& grids, int side) {
  const int whole = check_size(recipe, grids).longer_side();
  if (std::max(whole, grids.first.size.longer_side()) < 1.5 * side) return std::nullopt;

  Recipe small = recipe;
  // A recipe that starts coarse does most of its work there.
  const int first_side = std::min(grids.first.size.longer_side(), grids.final_size ? side * 2 / 3 : side);
  small.start.enlarge.reset();
  small.start.size = first_side;
  if (grids.final_size) {
    small.start.start_size = first_side;
    small.start.size = std::min(grids.final_size->longer_side(), side);
  }
  if (recipe.start.size && std::holds_alternative<Size>(*recipe.start.size))
    small.start.size = grids.first.size_for(std::get<int>(*small.start.size));
  const bool plain_of_cells = !recipe.start.file && recipe.inputs.empty() && recipe.start.reading.cell;
  if (plain_of_cells) {
    small.start.reading.cell.reset();
    small.start.extent = grids.first.extent();
  }

  Grid grid = grids.first;
  int small_side = first_side;
  for (Step& step : small.steps) {
    if (!recipe.runs(step)) continue;
    const Size work = work_size_of(*step.pass, grid, step.settings, grids.final_size);
    if (step.pass->new_size) {
      grid = grid.resized(work);
      small_side = std::min(work.longer_side(), side);
      step.settings.at("size") = static_cast<double>(small_side);
    } else {
      shrink_step(step, std::min(1.0, static_cast<double>(small_side) / work.longer_side()), small_side);
    }
  }
  return small;
}

}  // namespace hogback
