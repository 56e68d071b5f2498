#include "recipe/recipe.h"

#include <fmt/format.h>

namespace hogback {

Size both_sides(const SizeRequest& request) {
  const int* side = std::get_if<int>(&request);
  return side != nullptr ? Size{*side, *side} : std::get<Size>(request);
}

Size requested_size(const Grid& grid, const SizeRequest& request) {
  const int* longer = std::get_if<int>(&request);
  return longer != nullptr ? grid.size_for(*longer) : std::get<Size>(request);
}

const Input* Recipe::find_input(std::string_view input) const {
  const auto found =
      std::find_if(inputs.begin(), inputs.end(), [&](const Input& each) { return each.name == input; });
  return found == inputs.end() ? nullptr : &*found;
}

std::vector<std::string*> file_settings(Step& step) {
  std::vector<std::string*> files;
  for (const Parameter& parameter : step.pass->parameters) {
    auto* file = std::get_if<std::string>(&step.settings.at(std::string(parameter.name)));
    if (parameter.names_file() && file != nullptr) files.push_back(file);
  }
  return files;
}

std::vector<std::string> file_settings(const Step& step) {
  Step copy = step;
  std::vector<std::string> files;
  for (std::string* file : file_settings(copy)) files.push_back(std::move(*file));
  return files;
}

ParameterType reading_of(const Recipe& recipe, const std::string& name) {
  for (const Step& step : recipe.steps) {
    for (const Parameter& parameter : step.pass->parameters) {
      if (parameter.names_file() && parameter.type != ParameterType::file &&
          step.settings.at(std::string(parameter.name)) == Value(name))
        return parameter.type;
    }
  }
  return ParameterType::file;
}

Range checked_range(double low, double high) {
  checked_value(kRangeEnd, low);
  checked_value(kRangeEnd, high);
  if (low >= high)
    throw InputError(
        fmt::format("the range runs from {} to {}, but its low end must be the lower", low, high));
  return {low + 0.0, high + 0.0};  // -0 becomes 0
}

std::vector<Path> files_read(const Recipe& recipe) {
  std::vector<Path> files;
  if (recipe.start.file) files.push_back(*recipe.start.file);
  for (const Input& input : recipe.inputs) {
    if (!input.file.empty()) files.push_back(input.file);
  }
  for (const Step& step : recipe.steps) {
    for (const std::string& file : file_settings(step)) {
      if (recipe.find_input(file) == nullptr) files.emplace_back(file);
    }
  }
  return files;
}

}  // namespace hogback
