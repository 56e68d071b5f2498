#include "core/point_lists.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"

namespace hogback {
namespace {

constexpr std::size_t kMostPoints = 1000;
constexpr std::size_t kMostStrokes = 10000;

Polylines as_lines(const Value& value) {
  if (const auto* lines = std::get_if<Polylines>(&value)) return *lines;
  if (const auto* line = std::get_if<Waypoints>(&value)) return {*line};
  Waypoints line;
  for (const Point point : std::get<Points>(value)) line.push_back({point});
  return {line};
}

std::string line_text(const Waypoints& line) {
  std::vector<std::string> points;
  for (const auto& [at, value] : line) {
    points.push_back(value ? fmt::format("[{}, {}, {}]", at.x + 0.0, at.y + 0.0, *value + 0.0)
                           : fmt::format("[{}, {}]", at.x + 0.0, at.y + 0.0));
  }
  return fmt::format("[{}]", fmt::join(points, ", "));
}

/// Adds the points of a list of numbers: one point of three, or else any number of pairs.
bool add_points(std::string_view text, Waypoints& line) {
  std::vector<double> numbers;
  for (const std::string& word : split(text, ',')) {
    const std::optional<double> number = parse_number(word);
    if (!number) return false;
    numbers.push_back(*number);
  }
  if (numbers.size() == 3) {
    line.push_back({{numbers[0], numbers[1]}, numbers[2]});
    return true;
  }
  for (std::size_t k = 0; k + 1 < numbers.size(); k += 2) line.push_back({{numbers[k], numbers[k + 1]}});
  return numbers.size() % 2 == 0;
}

}  // namespace

bool holds_points(const Value& value) {
  return std::holds_alternative<Points>(value) || std::holds_alternative<Waypoints>(value) ||
         std::holds_alternative<Polylines>(value);
}

Value as_declared(const Parameter& parameter, Value value) {
  Polylines lines = as_lines(value);
  if (parameter.type == ParameterType::strokes) return lines;
  if (lines.size() != 1) return value;
  if (parameter.type == ParameterType::waypoints) return std::move(lines.front());
  Points points;
  for (const Waypoint& point : lines.front()) {
    if (point.value) return std::move(lines.front());
    points.push_back(point.at);
  }
  return points;
}

bool accepts_points(const Parameter& parameter, const Value& value) {
  const bool fits = std::holds_alternative<Points>(value)      ? parameter.type == ParameterType::points
                    : std::holds_alternative<Waypoints>(value) ? parameter.type == ParameterType::waypoints
                                                               : parameter.type == ParameterType::strokes;
  const auto in_range = [&](const Waypoint& point) {
    return parameter.range.holds(point.at.x) && parameter.range.holds(point.at.y) &&
           (!point.value || parameter.range.holds(*point.value));
  };
  const Polylines lines = as_lines(value);
  return fits && !lines.empty() && lines.size() <= kMostStrokes &&
         std::all_of(lines.begin(), lines.end(), [&](const Waypoints& line) {
           return !line.empty() && line.size() <= kMostPoints &&
                  std::all_of(line.begin(), line.end(), in_range);
         });
}

std::string accepted_points(const Parameter& parameter) {
  const std::string_view unit = parameter.unit == "m" ? "metres" : parameter.unit;
  if (parameter.type == ParameterType::strokes) {
    return fmt::format(
        "up to {} lines of up to {} points in {}, such as [[[0, 200], [400, 150]], [[90, 90]]]", kMostStrokes,
        kMostPoints, unit);
  }
  if (parameter.type == ParameterType::waypoints) {
    return fmt::format(
        "up to {} points in {}, each with or without a height, such as [[0, 200], [400, 150, 35]]",
        kMostPoints, unit);
  }
  return fmt::format("up to {} points in {}, such as [[0, 200], [400, 150]]", kMostPoints, unit);
}

std::string points_text(const Value& value) {
  const Polylines lines = as_lines(value);
  if (!std::holds_alternative<Polylines>(value)) return line_text(lines.front());
  std::vector<std::string> texts;
  for (const Waypoints& line : lines) texts.push_back(line_text(line));
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::optional<Value> parse_points(const Parameter& parameter, std::string_view text) {
  if (text.empty()) return std::nullopt;
  Polylines lines(1);
  // Where no point has a third number, brackets tell nothing, and any are allowed.
  if (parameter.type == ParameterType::points || text.find('[') == std::string_view::npos) {
    std::string bare(text);
    std::erase_if(bare, [](char letter) { return letter == '[' || letter == ']'; });
    const bool triples =
        text.find(']') != std::string_view::npos && split(text.substr(0, text.find(']')), ',').size() == 3;
    if (triples || !add_points(bare, lines.front())) return std::nullopt;
    return lines;
  }
  int depth = 0;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (text[k] == '[') {
      const std::size_t next = text.find_first_of("[]", k + 1);
      if (next == std::string_view::npos) return std::nullopt;
      if (text[next] == '[') {
        ++depth;
        if (!lines.back().empty()) lines.emplace_back();
      } else if (add_points(text.substr(k + 1, next - k - 1), lines.back())) {
        k = next;
      } else {
        return std::nullopt;
      }
    } else if (text[k] == ']') {
      --depth;
    } else if (text[k] != ',' && text[k] != ' ') {
      return std::nullopt;
    }
  }
  if (depth != 0) return std::nullopt;
  return lines;
}

}  // namespace hogback
