#include "recipe/repeats.h"

#include "framework/repeat.h"

namespace hogback {
namespace {

bool is_left_unset(const Recipe& recipe, const Parameter& parameter, const Value& value) {
  if (!parameter.names_file()) return value == default_value(parameter);
  return parameter.required() && !recipe.inputs.empty() && value == Value(recipe.inputs.front().name);
}

}  // namespace

Recipe with_repeated_settings(Recipe recipe) {
  std::map<const Pass*, const Step*> latest;
  for (Step& step : recipe.steps) {
    if (!recipe.runs(step)) continue;
    const Step*& earlier = latest[step.pass];
    const auto repeat = step.settings.find(kRepeatName);
    if (earlier != nullptr && repeat != step.settings.end() && repeat->second == Value(true)) {
      for (const Parameter& parameter : step.pass->parameters) {
        const std::string key(parameter.name);
        if (is_left_unset(recipe, parameter, step.settings.at(key)))
          step.settings.at(key) = earlier->settings.at(key);
      }
    }
    earlier = &step;
  }
  return recipe;
}

}  // namespace hogback
