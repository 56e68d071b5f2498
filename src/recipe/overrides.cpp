#include "recipe/overrides.h"

#include <fmt/format.h>

#include <set>

#include "core/text.h"
#include "io/text_file.h"
#include "recipe/layers.h"

namespace hogback {
namespace {

std::vector<Step>::iterator find_step(Recipe& recipe, std::string_view id) {
  std::vector<std::string> ids;
  for (auto step = recipe.steps.begin(); step != recipe.steps.end(); ++step) {
    if (step->id == id) return step;
    ids.push_back(step->id);
  }
  throw InputError(fmt::format("the recipe has no pass '{}'; {}", id, suggest(id, ids)));
}

std::string first_input(const Recipe& recipe) {
  return recipe.inputs.empty() ? std::string(kTerrainName) : recipe.inputs.front().name;
}

const StartKey& find_settable(std::string_view name) {
  std::vector<std::string> names;
  for (const StartKey& key : start_keys()) {
    if (!key.settable) continue;
    if (key.parameter.name == name) return key;
    names.emplace_back(key.parameter.name);
  }
  throw InputError(fmt::format("unknown key '{}'; {}", name, suggest(name, names)));
}

void set_start(Recipe& recipe, std::string_view name, std::string_view text) {
  const StartKey& key = find_settable(name);
  if (key.form == StartKey::Form::size) return set_size(recipe, parse_size(text));
  if (key.form == StartKey::Form::window) return set_window(recipe, text);
  const bool sets_scale = name == kExtent.name;
  if (sets_scale && recipe.start.file)
    throw InputError("a file has its own extent; change its scale with --cell");
  key.set(recipe.start, parse_value(key.parameter, text));
  if (sets_scale) recipe.start.reading.cell.reset();
  if (name == "start_size") recipe.start.start_cell.reset();
}

/// The whole numbers between separators, or none if any piece is not one.
std::vector<std::int64_t> whole_numbers(std::string_view text, char separator) {
  std::vector<std::int64_t> numbers;
  for (const std::string& piece : split(text, separator)) {
    const std::optional<double> number = parse_number(piece);
    if (!number || *number != std::floor(*number) || std::abs(*number) >= 1e18) return {};
    numbers.push_back(static_cast<std::int64_t>(*number));
  }
  return numbers;
}

/// The last pass that resizes the world stage decides the size of the result, once the user has given it a
/// size of its own or turned it off. So the local stage after it must not go on to the recipe's size.
void keep_size_after(std::vector<Step>::iterator changed, Recipe& recipe) {
  if (!changed->pass->new_size || (changed->enabled && follows_final_size(*changed->pass, changed->settings)))
    return;
  const auto next = std::find_if(changed + 1, recipe.steps.end(),
                                 [](const Step& step) { return step.pass->new_size != nullptr; });
  if (next != recipe.steps.end() && next->pass->world_cell && follows_final_size(*next->pass, next->settings))
    next->settings["scale"] = 1.0;
}

}  // namespace

double parse_quantity(const Parameter& parameter, std::string_view text) {
  return std::get<double>(parse_value(parameter, text));
}

SizeRequest parse_size(std::string_view text) {
  const std::vector<std::int64_t> sides = whole_numbers(lower_case(text), 'x');
  if (sides.empty() || sides.size() > 2) {
    throw InputError("a size is a whole number or two, such as 1024 or 1024x512");
  }
  const Size size = checked_map_size(sides.front(), sides.back());
  return sides.size() == 1 ? SizeRequest(size.width) : SizeRequest(size);
}

Window parse_window(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::vector<std::int64_t> numbers = whole_numbers(text, ',');
  if (numbers.size() != 4)
    throw InputError("a window is X,Y,WIDTH,HEIGHT in whole samples, such as 2000,3000,1024,1024");
  return checked_window(numbers[0], numbers[1], numbers[2], numbers[3]);
}

Range parse_range(std::string_view text) {
  const std::vector<std::string> ends = split(text, ':');
  if (ends.size() != 2 || !parse_number(ends[0]) || !parse_number(ends[1])) {
    throw InputError("a range is two heights in metres, such as 0:1200");
  }
  return checked_range(*parse_number(ends[0]), *parse_number(ends[1]));
}

void bind_input(Recipe& recipe, const std::string& asked, const Path& file) {
  const std::string name = asked.empty() ? first_input(recipe) : asked;
  if (name == kTerrainName) {
    // A size or a cell that was meant for a plain does not rescale the user's file.
    if (!recipe.start.file) {
      recipe.start.size.reset();
      recipe.start.reading.cell.reset();
    }
    recipe.start.extent.reset();
    recipe.start.file = file;
    return;
  }
  std::vector<std::string> names{std::string(kTerrainName)};
  for (Input& input : recipe.inputs) {
    if (input.name == name) {
      input.file = file;
      return;
    }
    names.push_back(input.name);
  }
  throw InputError(fmt::format("the recipe has no input '{}'; {}", name, suggest(name, names)));
}

void bind_inputs(Recipe& recipe, const std::vector<std::string>& bindings) {
  std::set<std::string> bound;
  for (const std::string& binding : bindings) {
    const std::size_t equals = binding.find('=');
    std::error_code ignored;
    const bool named = equals != std::string::npos && binding.find('/') > equals &&
                       !std::filesystem::exists(binding, ignored);
    const std::string name = named ? binding.substr(0, equals) : first_input(recipe);
    const std::string file = named ? binding.substr(equals + 1) : binding;
    blaming("-i " + binding, [&] {
      if (file.empty()) throw InputError("no file is named");
      if (!bound.insert(name).second)
        throw InputError(fmt::format("'{}' is given twice; name other inputs as -i NAME=FILE", name));
      bind_input(recipe, name, file);
    });
  }
}

void set_seed(Recipe& recipe, std::string_view seed) {
  recipe.seed = static_cast<std::uint64_t>(parse_quantity(kSeed, seed));
}

void set_size(Recipe& recipe, const SizeRequest& size) {
  Start& start = recipe.start;
  if (start.size && !start.file && start.reading.cell) {  // the land keeps its extent
    start.extent = plain_grid(start).extent();
    start.reading.cell.reset();
  }
  start.size_place.clear();
  const Size* shape = start.size ? std::get_if<Size>(&*start.size) : nullptr;
  const int* longer = std::get_if<int>(&size);
  start.size = shape != nullptr && longer != nullptr ? Grid{.size = *shape}.size_for(*longer) : size;
}

void set_window(Recipe& recipe, std::string_view text) {
  recipe.start.window = lower_case(text) == "off" ? std::nullopt : std::optional(parse_window(text));
}

void apply_setting(Recipe& recipe, std::string_view assignment) {
  const std::size_t dot = assignment.find('.');
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || dot > equals) {
    throw InputError("a setting is ID.KEY=VALUE, such as droplets.inertia=0.3");
  }
  const std::string_view id = trimmed(assignment.substr(0, dot));
  const std::string key = lower_case(trimmed(assignment.substr(dot + 1, equals - dot - 1)));
  const std::string_view text = trimmed(assignment.substr(equals + 1));
  if (id == kTerrainName) return set_start(recipe, key, text);
  if (id == kOutputName) {
    const Value value = parse_value(find_parameter(std::array{kView, kRivers}, key), text);
    (key == kView.name ? recipe.view : recipe.rivers) = std::get<bool>(value);
    return;
  }

  const auto found = find_step(recipe, id);
  Step& step = *found;
  std::vector<Parameter> parameters = step.pass->parameters;
  parameters.insert(parameters.end(), {kEnabled, kSkipWithFile});
  const Value value = parse_value(find_parameter(parameters, key), text);
  if (key == kEnabled.name) {
    step.enabled = std::get<bool>(value);
  } else if (key == kSkipWithFile.name) {
    step.skip_with_file = std::get<bool>(value);
  } else {
    step.settings[key] = value;
    for (const Parameter& other : step.pass->parameters) {
      if (other.replaces == key) step.settings[std::string(other.name)] = Off();
    }
  }
  if (key == kEnabled.name || key == "size" || key == "scale") keep_size_after(found, recipe);
}

void stop_after(Recipe& recipe, std::string_view id) {
  recipe.steps.erase(find_step(recipe, id) + 1, recipe.steps.end());
}

void keep_layers(Recipe& recipe, std::string_view list) {
  recipe.layers.reset();
  if (list == "all") return;
  recipe.layers = list == "none" ? std::vector<std::string>() : split(list, ',');
  const std::vector<std::string> made = check_layers(recipe);
  for (const std::string& name : *recipe.layers) {
    if (!is_among(name, made)) {
      throw InputError(fmt::format("this run makes no layer '{}'; {}", name, suggest(name, made)));
    }
  }
}

}  // namespace hogback
