#include "core/parameter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.h"
#include "core/point_lists.h"
#include "core/srgb.h"
#include "core/terrain.h"
#include "core/text.h"

namespace hogback {
namespace {

std::string quoted(const std::string& text) {
  std::string out = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') {
      out += fmt::format("\\u{:04X}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
  }
  return out + '"';
}

bool accepts_text(const Parameter& parameter, const std::string& text) {
  switch (parameter.type) {
    case ParameterType::choice: {
      const std::vector<std::string> choices = choices_of(parameter);
      if (std::find(choices.begin(), choices.end(), text) != choices.end()) return true;
      throw InputError(fmt::format("{} cannot be '{}'; {}", parameter.name, text, suggest(text, choices)));
    }
    case ParameterType::varying:
      if (parse_number(text)) return false;
      [[fallthrough]];
    case ParameterType::layer:
    case ParameterType::new_layer:
      blaming(std::string(parameter.name),
              [&] { check_name(text, parameter.prefix.empty() ? "a layer" : "a file"); });
      if (parameter.type == ParameterType::new_layer && text == kSlope && parameter.prefix.empty())
        throw InputError(
            "the layer 'slope' is measured from the heights and cannot be written; choose another name");
      return text != "off";
    case ParameterType::text:
      return is_one_line(text);
    case ParameterType::colour:
      return parse_colour(text).has_value();
    case ParameterType::photo:
    case ParameterType::painting:
    case ParameterType::run:
    case ParameterType::file:
      return !text.empty();
    default:
      return false;
  }
}

bool accepts(const Parameter& parameter, const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return accepts_text(parameter, *text);
  if (const auto* number = std::get_if<double>(&value)) {
    return parameter.numeric() && parameter.range.holds(*number) &&
           (parameter.type != ParameterType::integer || *number == std::floor(*number));
  }
  if (holds_points(value)) return accepts_points(parameter, value);
  return std::holds_alternative<bool>(value) ? parameter.type == ParameterType::flag : parameter.optional;
}

}  // namespace

Value default_value(const Parameter& parameter) {
  if (const auto* text = std::get_if<std::string_view>(&parameter.initial)) return std::string(*text);
  if (const auto* number = std::get_if<double>(&parameter.initial)) return *number;
  if (const auto* flag = std::get_if<bool>(&parameter.initial)) return *flag;
  return Off{};
}

std::vector<std::string> choices_of(const Parameter& parameter) { return split(parameter.choices, '|'); }

std::string_view type_name(ParameterType type) {
  static constexpr std::array<std::string_view, 16> kNames{
      "number", "integer",  "flag",   "choice", "number_or_layer", "layer",   "new_layer", "file",
      "photo",  "painting", "colour", "points", "waypoints",       "strokes", "run",       "text"};
  return kNames.at(static_cast<std::size_t>(type));
}

std::string accepted_values(const Parameter& parameter) {
  std::string words;
  if (parameter.numeric()) {
    words =
        fmt::format("a {}number from {} to {}{}{}", parameter.type == ParameterType::integer ? "whole " : "",
                    number_text(parameter.range.low), number_text(parameter.range.high),
                    parameter.unit.empty() ? "" : " ", parameter.unit);
    if (parameter.type == ParameterType::varying) words += ", or a layer's name";
  } else if (parameter.type == ParameterType::flag) {
    words = "true or false";
  } else if (parameter.type == ParameterType::choice) {
    words = fmt::format("one of {}", fmt::join(choices_of(parameter), ", "));
  } else if (parameter.type == ParameterType::colour) {
    words = "a colour such as \"#a08a76\"";
  } else if (parameter.type == ParameterType::text) {
    words = "one line of text, in UTF-8";
  } else if (parameter.takes_points()) {
    words = accepted_points(parameter);
  } else if (parameter.type == ParameterType::run) {
    words = "the folder of a run, a heightmap, or an input's name";
  } else if (!parameter.prefix.empty()) {
    words = "a name of letters, digits, _ and -";
  } else {
    words = parameter.names_file() ? "a file, or an input's name" : "a layer's name";
  }
  return parameter.optional ? words + ", or \"off\"" : words;
}

std::string value_text(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return quoted(*text);
  if (const auto* number = std::get_if<double>(&value)) return number_text(*number + 0.0);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (holds_points(value)) return points_text(value);
  return "\"off\"";
}

Value checked_value(const Parameter& parameter, Value value) {
  if (holds_points(value)) value = as_declared(parameter, std::move(value));
  if (auto* number = std::get_if<double>(&value)) *number += 0.0;  // -0 becomes 0
  if (auto* text = std::get_if<std::string>(&value)) {
    if (parameter.type == ParameterType::choice) *text = lower_case(*text);
    if (parameter.optional && (text->empty() || lower_case(*text) == "off")) return Off{};
  }
  if (!accepts(parameter, value)) {
    constexpr std::size_t kMostShown = 200;
    std::string shown = value_text(value);
    if (holds_points(value) && shown.size() > kMostShown) shown = shown.substr(0, kMostShown) + "...";
    throw InputError(
        fmt::format("{} is {}, but must be {}", parameter.name, shown, accepted_values(parameter)));
  }
  return value;
}

Value parse_value(const Parameter& parameter, std::string_view text) {
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  if (const auto number = parse_number(text); number && parameter.numeric()) {
    return checked_value(parameter, *number);
  }
  if (const auto points = parameter.takes_points() ? parse_points(parameter, text) : std::nullopt)
    return checked_value(parameter, *points);
  const std::string word = lower_case(text);
  if (parameter.type == ParameterType::flag && (word == "true" || word == "false")) return word == "true";
  return checked_value(parameter, std::string(text));
}

const Parameter& find_parameter(std::span<const Parameter> parameters, std::string_view name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    if (parameter.name == name) return parameter;
    names.emplace_back(parameter.name);
  }
  throw InputError(fmt::format("unknown key '{}'; {}", name, suggest(name, names)));
}

Settings complete_settings(std::span<const Parameter> parameters, const Settings& settings) {
  Settings complete;
  for (const auto& setting : settings) {
    complete[setting.first] = checked_value(find_parameter(parameters, setting.first), setting.second);
  }
  for (const Parameter& parameter : parameters) {
    if (complete.contains(parameter.name)) continue;
    if (parameter.required()) {
      throw InputError(
          fmt::format("{} is missing; it must be {}", parameter.name, accepted_values(parameter)));
    }
    complete.emplace(parameter.name, default_value(parameter));
  }
  return complete;
}

}  // namespace hogback
