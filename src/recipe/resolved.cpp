#include "recipe/resolved.h"

#include <fmt/format.h>

#include "formats/text_file.h"
#include "recipe/plan.h"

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

std::string start_text(const Recipe& recipe, const Path& folder) {
  Start start = recipe.start;
  if (!start.file && recipe.inputs.empty()) {
    if (!start.size) start.size = plain_grid(start).size;
    if (!start.extent && !start.reading.cell) start.extent = std::round(plain_grid(start).extent());
  }
  std::string text = "\n[terrain]\n";
  if (start.file) text += line("file", path_from(folder, *start.file));
  if (start.size) {
    const Size* both = std::get_if<Size>(&*start.size);
    text += both != nullptr ? fmt::format("size = [{}, {}]\n", both->width, both->height)
                            : fmt::format("size = {}\n", std::get<int>(*start.size));
  }
  if (start.start_size) text += line(kStartSize.name, static_cast<double>(*start.start_size));
  if (start.enlarge) text += line(kEnlarge.name, static_cast<double>(*start.enlarge));
  const ReadOptions& reading = start.reading;
  if (start.extent) text += line(kExtent.name, *start.extent);
  if (reading.cell) text += line(kCell.name, *reading.cell);
  if (reading.range) text += fmt::format("range = [{}, {}]\n", reading.range->low, reading.range->high);
  if (reading.encoding) text += line(kEncoding.name, encoding_name(*reading.encoding));
  if (reading.raw_size)
    text += fmt::format("raw_size = [{}, {}]\n", reading.raw_size->width, reading.raw_size->height);
  if (reading.sea_level) text += line(kSeaLevel.name, double{*reading.sea_level});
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
