#include "reference/reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "recipe/catalogue.h"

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

/// The layers of fixed name that a pass uses, in sentences. Those that all eroding passes read are left out.
std::string layers_text(const Pass& pass) {
  std::vector<std::string> optional = layers_read_if_present(pass, {});
  if (pass.erode)
    std::erase_if(optional, [](const std::string& name) { return is_among(name, kGroundLayers); });
  std::vector<std::string> sentences;
  const auto add = [&](std::string_view verb, const std::vector<std::string>& names) {
    if (!names.empty()) sentences.push_back(fmt::format("{} `{}`.", verb, fmt::join(names, "`, `")));
  };
  add("Reads", layers_read(pass, {}));
  add("Reads, if present,", optional);
  add("Writes", layers_written(pass, {}));
  if (pass.new_size) sentences.emplace_back("Resamples every other layer.");
  if (pass.about.sea_level)
    sentences.push_back(fmt::format("Sets the sea level to {:g} m.", *pass.about.sea_level));
  if (sentences.empty()) return "Uses only the layers that its keys name.";
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string layers_markdown() {
  std::string text = fmt::format(
      "\n## Layers\n\n"
      "A pass sees only the layers listed under it and those that its keys name. Every eroding pass also "
      "reads, if present,\n`{}`.\n\n"
      "The layers below have a fixed meaning. `slope`, in degrees, can be read anywhere without being made. "
      "A categorical\n"
      "layer is never blended. A derived layer describes the heights as they were when it was written.\n\n"
      "| Layer | Kind | Unit | Meaning | Written by |\n|---|---|---|---|---|\n",
      fmt::join(kGroundLayers, "`, `"));
  for (const LayerInfo& layer : kKnownLayers) {
    const std::vector<std::string> kinds = passes_that_write(layer.name);
    const std::string writers = kinds.empty()      ? "`into` of any pass"
                                : kinds.size() > 6 ? fmt::format("{} passes", kinds.size())
                                                   : fmt::format("`{}`", fmt::join(kinds, "`, `"));
    text += fmt::format("| `{}` | {} | {} | {} | {} |\n", layer.name, kind_name(layer.kind), layer.unit,
                        layer.meaning, writers);
  }
  return text;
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
  if (!parameter.prefix.empty()) json["prefix"] = parameter.prefix;
  return json;
}

}  // namespace

std::string pass_help(const Pass& pass) {
  constexpr std::size_t kWidth = 100;
  std::string text = wrapped(fmt::format("{}: {}", pass.about.kind, pass.about.summary), 0, kWidth) + "\n" +
                     wrapped(pass.about.method, 0, kWidth) + "\n" + wrapped(layers_text(pass), 0, kWidth);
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
                    {"reads", layers_read(pass, {})},
                    {"reads_if_present", layers_read_if_present(pass, {})},
                    {"writes", layers_written(pass, {})},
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
      "[Choosing passes](choosing.md) says which suits which job, and [Recipes](recipes.md) how they are put "
      "together.\n\n| Pass | Erodes | Effect "
      "|\n|---|---|---|\n";
  for (const Pass& pass : passes) {
    text += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", pass.about.kind, pass.erode ? "yes" : "",
                        pass.about.summary);
  }
  text += layers_markdown();
  for (const Pass& pass : passes) {
    text += fmt::format("\n## {}\n\n{}\n\n{}\n{}\n| Key | Default | Takes | Effect |\n|---|---|---|---|\n",
                        pass.about.kind, pass.about.summary, wrapped(pass.about.method, 0, 116),
                        wrapped(layers_text(pass), 0, 116));
    for (const Parameter& parameter : pass.parameters) {
      text += fmt::format("| `{}` | {} | {} | {} |\n", parameter.name, default_text(parameter),
                          accepted_values(parameter), parameter.help);
    }
  }
  return text;
}

}  // namespace hogback
