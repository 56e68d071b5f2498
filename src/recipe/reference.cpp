#include "recipe/reference.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace hogback {
namespace {

using Json = nlohmann::ordered_json;

std::string wrapped(std::string_view text, std::size_t indent, std::size_t width) {
  std::string out;
  std::string row(indent, ' ');
  for (const std::string& word : split(text, ' ')) {
    if (row.size() > indent && row.size() + 1 + word.size() > width)
      out += std::exchange(row, std::string(indent, ' ')) + '\n';
    row += (row.size() > indent ? " " : "") + word;
  }
  return out + row + '\n';
}

std::string default_text(const Parameter& parameter) {
  return parameter.required() ? "(required)" : value_text(default_value(parameter));
}

Json to_json(const Parameter& parameter) {
  Json json{{"name", parameter.name}, {"type", type_name(parameter.type)}, {"unit", parameter.unit},
            {"help", parameter.help}, {"required", parameter.required()},  {"optional", parameter.optional}};
  json["default"] =
      std::holds_alternative<Off>(parameter.initial) ? Json() : Json::parse(default_text(parameter));
  if (parameter.numeric()) {
    json["range"] = {parameter.range.low, parameter.range.high};
    json["slider"] = {parameter.slider.low, parameter.slider.high};
  }
  if (parameter.type == ParameterType::choice) json["choices"] = choices_of(parameter);
  return json;
}

}  // namespace

std::string pass_help(const Pass& pass) {
  constexpr std::size_t kWidth = 100;
  std::string text = wrapped(fmt::format("{}: {}", pass.about.kind, pass.about.summary), 0, kWidth) + "\n" +
                     wrapped(pass.about.method, 0, kWidth);
  for (const Parameter& parameter : pass.parameters) {
    text += fmt::format("\n  {} = {}\n", parameter.name, default_text(parameter)) +
            wrapped(fmt::format("{} Takes {}.", parameter.help, accepted_values(parameter)), 6, kWidth);
  }
  return text;
}

std::string passes_json(std::span<const Pass> passes) {
  Json list = Json::array();
  for (const Pass& pass : passes) {
    Json parameters = Json::array();
    for (const Parameter& parameter : pass.parameters) parameters.push_back(to_json(parameter));
    list.push_back({{"kind", pass.about.kind},
                    {"summary", pass.about.summary},
                    {"method", pass.about.method},
                    {"erodes", static_cast<bool>(pass.erode)},
                    {"parameters", parameters}});
  }
  return list.dump(2) + "\n";
}

std::string parameters_json(std::span<const Parameter> parameters) {
  Json list = Json::array();
  for (const Parameter& parameter : parameters) list.push_back(to_json(parameter));
  return list.dump();
}

std::string passes_markdown(std::span<const Pass> passes) {
  std::string text =
      "# Passes\n\n<!-- Made from the declarations by `./run _manual passes > docs/passes.md`. Do not "
      "edit. -->\n\n"
      "An eroding pass honours `protect`, leaves voids and the sea alone, and keeps `wear` and `deposit` up "
      "to date.\n"
      "[Recipes](recipes.md) explains how passes are put together.\n\n| Pass | Erodes | Effect "
      "|\n|---|---|---|\n";
  for (const Pass& pass : passes) {
    text += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", pass.about.kind, pass.erode ? "yes" : "",
                        pass.about.summary);
  }
  text +=
      "\nThese layers have a fixed meaning. `slope`, in degrees, can be read anywhere without being made.\n\n"
      "| Layer | Unit | Meaning |\n|---|---|---|\n";
  for (const LayerInfo& layer : kKnownLayers)
    text += fmt::format("| `{}` | {} | {} |\n", layer.name, layer.unit, layer.meaning);
  for (const Pass& pass : passes) {
    text += fmt::format("\n## {}\n\n{}\n\n{}\n| Key | Default | Takes | Effect |\n|---|---|---|---|\n",
                        pass.about.kind, pass.about.summary, wrapped(pass.about.method, 0, 116));
    for (const Parameter& parameter : pass.parameters) {
      text += fmt::format("| `{}` | {} | {} | {} |\n", parameter.name, default_text(parameter),
                          accepted_values(parameter), parameter.help);
    }
  }
  return text;
}

}  // namespace hogback
