#include "recipe/plan.h"

#include <fmt/format.h>

#include <set>

#include "formats/memory.h"
#include "formats/names.h"
#include "render/view.h"

namespace hogback {
namespace {

constexpr int kDefaultSize = 512;
constexpr double kDefaultExtent = 4000;

/// For the pictures and files, beyond the layers.
constexpr double kOutputBytesPerCell = 24;

/// For tracing rivers, which goes on beside them.
constexpr double kRiverBytesPerCell = 24;

/// For an eroding pass, on the terrain's own grid while it works on another.
constexpr double kGroundBytesPerCell = 22;

}  // namespace

Grid plain_grid(const Start& start) {
  Grid grid = make_grid(both_sides(start.size.value_or(kDefaultSize)), start.extent.value_or(kDefaultExtent));
  if (start.reading.cell) grid.cell_x = grid.cell_y = *start.reading.cell;
  grid.sea_level = start.reading.sea_level;
  return grid;
}

std::vector<std::string> check_layers(const Recipe& recipe) {
  std::vector<std::string> made{std::string(kHeight), std::string(kSlope)};
  if (const auto start = recipe.in_memory.find(recipe.start.file.value_or(""));
      start != recipe.in_memory.end()) {
    for (const std::string& name : start->second.layer_names()) {
      if (name != kHeight) made.push_back(name);
    }
  }
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    for (const std::string& name : layers_read(*step.pass, step.settings)) {
      if (is_among(name, made)) continue;
      throw InputError(
          fmt::format("{}: pass '{}' reads the layer '{}', which no pass that runs before it writes; {}",
                      step.place, step.id, name, suggest(name, made)));
    }
    for (const std::string& name : layers_written(*step.pass, step.settings)) {
      if (!is_among(name, made)) made.push_back(name);
    }
  }
  return made;
}

std::vector<std::string> kept_layers(const Recipe& recipe) {
  std::vector<std::string> names = check_layers(recipe);

  std::erase_if(names, [&](const std::string& name) {
    return name == kHeight || (recipe.layers ? !is_among(name, *recipe.layers) : name == kSlope);
  });
  return names;
}

Grids plan_grids(const Start& start, const Grid& given) {
  const Grid wanted = start.size ? given.resized(requested_size(given, *start.size)) : given;
  if (start.enlarge && start.file) {
    const std::int64_t times = *start.enlarge;
    return {given,
            start.size ? wanted.size : checked_size(times * given.size.width, times * given.size.height)};
  }
  if (!start.start_size) return {wanted, std::nullopt};
  return {wanted.resized(wanted.size_for(*start.start_size)), wanted.size};
}

Size check_size(const Recipe& recipe, const Grids& grids) {
  Grid grid = grids.first;
  std::set<std::string> layers{std::string(kHeight)};
  const auto cells = [](Size size) { return static_cast<double>(size.cells()); };
  const auto stored = [&](Size size) { return 4 * static_cast<double>(layers.size()) * cells(size); };
  for (const Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    blaming(fmt::format("{}: pass '{}'", step.place, step.id), [&] {
      const Size work = work_size_of(*step.pass, grid, step.settings, grids.final_size);
      const auto read = static_cast<double>(layers_read(*step.pass, step.settings).size());
      double bytes = stored(grid.size) + (step.pass->about.bytes_per_cell + 4 * read) * cells(work);
      if (work != grid.size)
        bytes += step.pass->new_size ? stored(work) : kGroundBytesPerCell * cells(grid.size);
      const Grid work_grid = grid.resized(work);
      const Size larger = cells(work) > cells(grid.size) ? work : grid.size;
      require_memory(bytes, fmt::format("working on {} x {} samples", larger.width, larger.height));
      if (step.pass->new_size) grid = work_grid;
    });
    for (const std::string& name : layers_written(*step.pass, step.settings)) layers.insert(name);
  }
  const double writing =
      (recipe.view ? kSceneBytesPerCell : kOutputBytesPerCell) + (recipe.rivers ? kRiverBytesPerCell : 0);
  require_memory(stored(grid.size) + writing * cells(grid.size),
                 fmt::format("a result of {} x {} samples", grid.size.width, grid.size.height));
  return grid.size;
}

}  // namespace hogback
