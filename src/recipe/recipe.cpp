#include "recipe/recipe.h"

#include <fmt/format.h>

namespace hogback {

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

FileRole role_of(const Recipe& recipe, const std::string& name) {
  for (const Step& step : recipe.steps) {
    for (const Parameter& parameter : step.pass->parameters) {
      if (!parameter.names_file() || step.settings.at(std::string(parameter.name)) != Value(name)) continue;
      if (parameter.type == ParameterType::photo) return FileRole::photo;
      if (parameter.type == ParameterType::painting) return FileRole::painting;
      if (parameter.type == ParameterType::run) return FileRole::run;
    }
  }
  return FileRole::layer;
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
