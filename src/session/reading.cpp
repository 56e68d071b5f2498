#include "session/reading.h"

#include <fmt/format.h>

#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "io/text_file.h"
#include "recipe/layers.h"
#include "recipe/parse.h"
#include "recipe/strict_toml.h"

namespace hogback::session {
namespace {

constexpr std::string_view kReadingSource = "recipe";

Json setting_json(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  return std::holds_alternative<Off>(value) ? Json("off") : Json::parse(value_text(value));
}

Json start_value_json(const StartValue& value) {
  if (const auto* single = std::get_if<Value>(&value)) return setting_json(*single);
  if (const auto* range = std::get_if<Range>(&value)) return Json::array({range->low, range->high});
  if (const auto* window = std::get_if<Window>(&value))
    return Json::array({window->x, window->y, window->size.width, window->size.height});
  const auto& size = std::get<SizeRequest>(value);
  if (const auto* both = std::get_if<Size>(&size)) return Json::array({both->width, both->height});
  return std::get<int>(size);
}

Json start_json(const Start& start) {
  Json keys = Json::object();
  for (const StartKey& key : start_keys()) {
    if (const std::optional<StartValue> value = key.get(start))
      keys[std::string(key.parameter.name)] = start_value_json(*value);
  }
  // It is held as a float, and 0.1 would be shown with 17 digits.
  if (const std::optional<float> level = start.reading.sea_level)
    keys["sea_level"] = parse_number(fmt::format("{}", *level)).value_or(*level);
  return keys;
}

Json step_json(const Step& step) {
  Json keys{{"kind", step.pass->about.kind},
            {"id", step.id},
            {"enabled", step.enabled},
            {"skip_with_file", step.skip_with_file}};
  for (const auto& setting : step.settings) keys[setting.first] = setting_json(setting.second);
  return keys;
}

Json recipe_json(const Recipe& recipe) {
  Json inputs = Json::array();  // of pairs, as their order matters
  for (const Input& input : recipe.inputs)
    inputs.push_back(Json::array({input.name, input.optional ? "off" : input.file.string()}));
  Json output{{"view", recipe.view}, {"rivers", recipe.rivers}};
  if (recipe.layers) output["layers"] = *recipe.layers;
  Json steps = Json::array();
  for (const Step& step : recipe.steps) steps.push_back(step_json(step));
  return {{"description", recipe.description},
          {"seed", recipe.seed},
          {"terrain", start_json(recipe.start)},
          {"inputs", inputs},
          {"output", output},
          {"pass", steps}};
}

Json mistake_json(std::string_view message) {
  int line = 0;
  const std::string_view rest = message.substr(std::min(kReadingSource.size() + 1, message.size()));
  std::from_chars(rest.data(), rest.data() + rest.size(), line);
  return {{"message", message}, {"line", line}};
}

}  // namespace

Json reading_of(const std::string& text) {
  const std::string source(kReadingSource);
  Json reading = Json::object();
  try {
    if (text.size() <= kMaxRecipeBytes)
      reading["strict"] = to_strict_toml(as_utf8(text), source, Layout::kept);
    const Recipe recipe = parse_recipe(text, source, {});
    reading["recipe"] = recipe_json(recipe);
    check_layers(recipe);
  } catch (const InputError& error) {
    reading["error"] = mistake_json(error.what());
  }
  return reading;
}

}  // namespace hogback::session
