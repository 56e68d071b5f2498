#include "recipe/resolved.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text_file.h"
#include "recipe/layers.h"

namespace hogback {
namespace {

std::string line(std::string_view key, const Value& value) {
  return fmt::format("{} = {}\n", key, value_text(value));
}

std::string path_from(const Path& folder, const Path& file) {
  namespace fs = std::filesystem;
  std::error_code error;  // reading the file will say what is wrong with its name
  Path path = fs::proximate(fs::absolute(file), fs::absolute(folder), error);
  if (error) path = fs::absolute(file).lexically_normal();
  if (!path.has_parent_path()) path = "." / path;  // never the name of an input
  return printable_name(path.generic_string());
}

std::string start_value_text(const StartValue& value) {
  if (const auto* single = std::get_if<Value>(&value)) return value_text(*single);
  if (const auto* range = std::get_if<Range>(&value)) return fmt::format("[{}, {}]", range->low, range->high);
  if (const auto* window = std::get_if<Window>(&value))
    return fmt::format("[{}, {}, {}, {}]", window->x, window->y, window->size.width, window->size.height);
  const auto& size = std::get<SizeRequest>(value);
  const Size* both = std::get_if<Size>(&size);
  return both != nullptr ? fmt::format("[{}, {}]", both->width, both->height)
                         : std::to_string(std::get<int>(size));
}

std::string start_text(const Recipe& recipe, const Path& folder) {
  Start start = recipe.start;
  if (!start.file && recipe.inputs.empty()) {
    if (!start.size) start.size = plain_grid(start).size;
    if (!start.extent && !start.reading.cell) start.extent = std::round(plain_grid(start).extent());
  }
  if (start.file) start.file = path_from(folder, *start.file);
  std::string text = "\n[terrain]\n";
  for (const StartKey& key : start_keys()) {
    if (const std::optional<StartValue> value = key.get(start))
      text += fmt::format("{} = {}\n", key.parameter.name, start_value_text(*value));
  }
  return text;
}

std::string step_text(const Recipe& recipe, Step step, const Path& folder) {
  for (std::string* file : file_settings(step)) {
    if (recipe.find_input(*file) == nullptr) *file = path_from(folder, *file);
  }
  std::string text = "\n[[pass]]\n" + line("kind", std::string(step.pass->about.kind)) + line("id", step.id) +
                     line(kEnabled.name, step.enabled);
  if (step.skip_with_file) text += line(kSkipWithFile.name, true);
  for (const Parameter& parameter : step.pass->parameters) {
    text += line(parameter.name, step.settings.at(std::string(parameter.name)));
  }
  return text;
}

}  // namespace

std::string resolved_text(const Recipe& recipe, const Path& folder) {
  std::string text = fmt::format("format = {}\nversion = \"{}\"\n", kRecipeFormat, HOGBACK_VERSION);
  if (!recipe.description.empty()) text += line("description", recipe.description);
  text += fmt::format("seed = {}\n", recipe.seed) + start_text(recipe, folder);
  if (!recipe.inputs.empty()) text += "\n[inputs]\n";
  for (const Input& input : recipe.inputs) {
    const std::string unset = input.optional ? "off" : "";
    text += line(input.name, input.file.empty() ? unset : path_from(folder, input.file));
  }
  text += "\n[output]\n" + line(kView.name, recipe.view) + line(kRivers.name, recipe.rivers);
  if (recipe.layers) {
    std::vector<std::string> layers;
    for (const std::string& name : kept_layers(recipe)) layers.push_back(value_text(name));
    text += fmt::format("layers = [{}]\n", fmt::join(layers, ", "));
  }
  for (const Step& step : recipe.steps) text += step_text(recipe, step, folder);
  return text;
}

}  // namespace hogback
