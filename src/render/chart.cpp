#include "render/chart.h"

#include <fmt/format.h>

#include "core/math.h"

namespace hogback {
namespace {

constexpr Size kSheet{1500, 1000};
constexpr Point kNorthWest{140, 190};
constexpr Point kSouthEast{1440, 880};
constexpr Colour kFaintInk{112, 118, 126};
constexpr Colour kRuleInk{226, 228, 230};

/// Maps an axis's values to pixels, and places ticks at round numbers.
class Scale {
 public:
  Scale(const Chart& chart, const Axis& axis, double Point::*along, double from, double to)
      : logarithmic_(axis.logarithmic), from_(from), to_(to) {
    std::optional<Range> found;
    for (const Series& series : chart.series) {
      for (const Point point : series.points) {
        const double at = linear(point.*along);
        found = found ? Range{std::min(found->low, at), std::max(found->high, at)} : Range{at, at};
      }
    }
    Range range = found.value_or(Range{0, 1});
    if (range.high - range.low < 1e-9) range.high = range.low + 1;
    step_ = logarithmic_ ? 1 : round_below((range.high - range.low) / 4);
    first_ = std::floor(range.low / step_ + 1e-9);
    steps_ = std::max(static_cast<int>(std::ceil(range.high / step_ - 1e-9) - first_), 1);
  }

  [[nodiscard]] double pixel(double value) const { return tick(linear(value) / step_ - first_); }
  [[nodiscard]] int steps() const { return steps_; }
  [[nodiscard]] double tick(double number) const { return from_ + (to_ - from_) * number / steps_; }
  [[nodiscard]] std::string name(int number) const {
    const double value = (first_ + number) * step_;
    return fmt::format("{:.7g}", logarithmic_ ? math::pow(10, value) : value + 0.0);
  }

 private:
  [[nodiscard]] double linear(double value) const {
    return logarithmic_ ? math::log(value) / std::numbers::ln10 : value;
  }

  bool logarithmic_;
  double from_;
  double to_;
  double step_;
  double first_;  // in steps
  int steps_;
};

DrawingLayer axes_of(const Chart& chart, const Scale& x, const Scale& y) {
  DrawingLayer layer{"axes"};
  const auto label = [&](std::string text, Point at, double size, Colour ink, Anchor anchor) {
    layer.marks.emplace_back(Label{std::move(text), at, size, ink, anchor});
  };
  layer.marks.emplace_back(Figure{{box({0, 0}, kSheet.width, kSheet.height)}, Colour{255, 255, 255}});
  Figure rules{.lines = {}, .stroke = kRuleInk, .width = 1.5};
  for (int n = 0; n <= x.steps(); ++n) {
    rules.lines.push_back({{x.tick(n), kNorthWest.y}, {x.tick(n), kSouthEast.y}});
    label(x.name(n), {x.tick(n), kSouthEast.y + 38}, 23, kInk, Anchor::middle);
  }
  for (int n = 0; n <= y.steps(); ++n) {
    rules.lines.push_back({{kNorthWest.x, y.tick(n)}, {kSouthEast.x, y.tick(n)}});
    label(y.name(n), {kNorthWest.x - 14, y.tick(n) + 8}, 23, kInk, Anchor::end);
  }
  layer.marks.emplace_back(std::move(rules));
  layer.marks.emplace_back(Figure{{{kNorthWest, {kNorthWest.x, kSouthEast.y}, kSouthEast}}, {}, kInk, 2});
  label(chart.title, {50, 66}, 38, kInk, Anchor::start);
  label(chart.caption, {50, 108}, 23, kFaintInk, Anchor::start);
  label(chart.y.title, {50, kNorthWest.y - 28}, 25, kInk, Anchor::start);
  label(chart.x.title, {(kNorthWest.x + kSouthEast.x) / 2, kSouthEast.y + 86}, 25, kInk, Anchor::middle);
  return layer;
}

void add_series(DrawingLayer& layer, const Series& series, const Line& line) {
  using Look = Series::Look;
  if (series.look == Look::specks || series.look == Look::dots) {
    const bool small = series.look == Look::specks;
    Figure dots{.lines = {}, .stroke = series.colour, .width = small ? 4.5 : 14, .opacity = small ? 0.5 : 1};
    for (const Point point : line) dots.lines.push_back({point, {point.x + 0.1, point.y}});
    layer.marks.emplace_back(std::move(dots));
    return;
  }
  if (series.look == Look::filled) {
    Line area = line;
    area.insert(area.end(), {{line.back().x, kSouthEast.y}, {line.front().x, kSouthEast.y}, line.front()});
    layer.marks.emplace_back(Figure{.lines = {area}, .fill = series.colour, .opacity = 0.16});
  }
  layer.marks.emplace_back(Figure{{line}, {}, series.colour, 4});
}

}  // namespace

Drawing draw_chart(Chart chart) {
  for (Series& series : chart.series) {
    std::erase_if(series.points, [&](Point point) {
      return (chart.x.logarithmic && point.x <= 0) || (chart.y.logarithmic && point.y <= 0);
    });
  }
  const Scale x(chart, chart.x, &Point::x, kNorthWest.x, kSouthEast.x);
  const Scale y(chart, chart.y, &Point::y, kSouthEast.y, kNorthWest.y);
  Drawing drawing{kSheet, {axes_of(chart, x, y), {"data"}}};
  for (const Series& series : chart.series) {
    Line line;
    for (const Point point : series.points) line.push_back({x.pixel(point.x), y.pixel(point.y)});
    if (!line.empty()) add_series(drawing.layers.back(), series, line);
  }
  return drawing;
}

}  // namespace hogback
