#include "run/plan.h"

#include <fmt/format.h>

#include <set>

#include "core/memory.h"
#include "core/text.h"
#include "mesh/mesh.h"
#include "run/stages.h"

namespace hogback {
namespace {

/// For the pictures and files, beyond the layers.
constexpr double kOutputBytesPerCell = 24;

/// For tracing rivers, which goes on beside them.
constexpr double kRiverBytesPerCell = 24;

/// For an eroding pass, on the terrain's own grid while it works on another.
constexpr double kGroundBytesPerCell = 22;

/// For what the local stage learns of the world, on the world's grid.
constexpr double kWorldBytesPerCell = 100;

/// A pass works on a copy of each layer that a parameter names.
double copied_layers(const Step& step) {
  double count = 0;
  for (const Parameter& parameter : step.pass->parameters) {
    const bool names_layer =
        parameter.type == ParameterType::layer || parameter.type == ParameterType::varying;
    if (names_layer && std::holds_alternative<std::string>(step.settings.at(std::string(parameter.name))))
      ++count;
  }
  return count;
}

/// A plain takes the shape of the first input that is not a photo, unless the recipe gives both its sides.
Grid grid_of_plain(const Recipe& recipe, const Inputs& inputs) {
  const Start& start = recipe.start;
  const auto first = std::find_if(recipe.inputs.begin(), recipe.inputs.end(), [&](const Input& input) {
    return inputs.contains(input.name) && role_of(recipe, input.name) != FileRole::photo;
  });
  if (first == recipe.inputs.end() || (start.size && std::holds_alternative<Size>(*start.size)))
    return plain_grid(start);
  Grid grid = inputs.at(first->name).grid();
  if (start.size) grid = grid.resized(requested_size(grid, *start.size));
  if (start.extent) grid = make_grid(grid.size, *start.extent);
  if (start.reading.sea_level) grid.sea_level = start.reading.sea_level;
  return grid;
}

/// The longer side that the first passes work on, in a recipe with a `start_size`.
int first_side(const Start& start, const Grid& wanted) {
  // Fewer samples than this hold no network of rivers.
  constexpr double kLeastSide = 40;
  const double most = start.start_size.value_or(0);
  if (!start.start_cell || start.file) return static_cast<int>(most);
  return static_cast<int>(
      std::min(most, std::max(std::round(wanted.extent() / *start.start_cell) + 1, kLeastSide)));
}

}  // namespace

std::optional<Size> Grids::final_size_for(const Step& step) const {
  return is_among(step.id, world_steps) ? world_size : final_size;
}

std::optional<Window> Grids::window_for(const Step& step) const {
  return step.id == local_start ? built : std::nullopt;
}

Grids plan_grids(const Start& start, const Grid& given) {
  const Grid wanted = start.size ? given.resized(requested_size(given, *start.size)) : given;
  if (start.enlarge && start.file) {
    const std::int64_t times = *start.enlarge;
    return {given,
            start.size ? wanted.size : checked_map_size(times * given.size.width, times * given.size.height)};
  }
  if (!start.start_size) return {wanted, std::nullopt};
  return {wanted.resized(wanted.size_for(first_side(start, wanted))), wanted.size};
}

Grids plan_grids(const Recipe& recipe, const Sources& sources) {
  const Start& start = recipe.start;
  if (sources.start) {
    const Grid& file = sources.start->terrain.grid();
    Recipe planned = recipe;
    planned.start = sources.cropped.value_or(start);
    return with_stages(plan_grids(planned.start, file), planned, file.size.longer_side());
  }
  if (start.reading.encoding || start.reading.raw_size || start.reading.height_unit)
    throw InputError(
        "a height unit, an encoding or a raw size describes the starting terrain's file, and none is given; "
        "add -i "
        "terrain=FILE");
  if (start.reading.range)
    throw InputError(
        "a range scales the starting terrain's file, and none is given; add -i terrain=FILE, or scale an "
        "input with the `scale` and `offset` of its `import` pass");
  int largest_map = 0;
  for (const auto& [name, input] : sources.inputs) {
    if (role_of(recipe, name) != FileRole::photo)
      largest_map = std::max(largest_map, input.size().longer_side());
  }
  return with_stages(plan_grids(start, grid_of_plain(recipe, sources.inputs)), recipe, largest_map);
}

bool stays_level(const Recipe& recipe) {
  return !recipe.start.file && std::none_of(recipe.steps.begin(), recipe.steps.end(), [&](const Step& step) {
    const Pass& pass = *step.pass;
    const bool can_raise = pass.erode ? pass.about.erosion_can_raise : !pass.new_size;
    return recipe.runs(step) && can_raise && is_among(kHeight, layers_written(pass, step.settings));
  });
}

Size check_size(const Recipe& recipe, const Grids& grids) {
  Grid grid = grids.first;
  std::set<std::string> layers{std::string(kHeight)};
  const auto cells = [](Size size) { return static_cast<double>(size.cells()); };
  const auto stored = [&](Size size) { return 4 * static_cast<double>(layers.size()) * cells(size); };
  const auto require_room = [&](Size size, double bytes) {
    try {
      checked_size(size.width, size.height);
      require_memory(bytes, fmt::format("working on {} x {} samples", size.width, size.height));
    } catch (const InputError& error) {
      if (!grids.window && !grids.local_start.empty() && size == grids.final_size)
        throw InputError(fmt::format("{}; a window builds a part of a larger map", error.what()));
      if (grids.why_whole.empty()) throw;
      throw InputError(fmt::format("{}; {}", error.what(), grids.why_whole));
    }
  };
  if (const Start& start = recipe.start; !start.window && !start.size_place.empty() && start.size) {
    const Size asked = both_sides(*start.size);
    blaming(start.size_place, [&] { checked_size(asked.width, asked.height); });
  }
  require_room(grid.size, 0);
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    blaming(fmt::format("{}: pass '{}'", step.place, step.id), [&] {
      Grid work = grid.resized(work_size_of(*step.pass, grid, step.settings, grids.final_size_for(step)));
      if (const std::optional<Window> window = grids.window_for(step)) work = work.part(*window);
      const double read = copied_layers(step);
      double bytes = stored(grid.size) + (step.pass->about.bytes_per_cell + 4 * read) * cells(work.size);
      if (work.size != grid.size)
        bytes += step.pass->new_size ? stored(work.size) : kGroundBytesPerCell * cells(grid.size);
      if (step.pass->world_cell) bytes += kWorldBytesPerCell * cells(grid.size);
      require_room(cells(work.size) > cells(grid.size) ? work.size : grid.size, bytes);
      if (step.pass->new_size) grid = work;
    });
    for (const std::string& name : layers_written(*step.pass, step.settings)) layers.insert(name);
  }
  const Size size = grids.window ? grids.window->size : grid.size;
  const double writing =
      (recipe.view ? kSceneBytesPerCell : kOutputBytesPerCell) + (recipe.rivers ? kRiverBytesPerCell : 0);
  require_memory(stored(size) + writing * cells(size),
                 fmt::format("a result of {} x {} samples", size.width, size.height));
  return size;
}

}  // namespace hogback
