#include "gis/outlines.h"

#include <algorithm>
#include <map>

namespace hogback {
namespace {

/// A contour's way through one square of four samples, with the higher ground on its right as rows run
/// downward. Each end is on a side, which is numbered so that the next square knows it too.
struct ContourStep {
  std::uint64_t from_side;
  std::uint64_t to_side;
  Point from;
  Point to;
};

/// Marching squares, for the square whose first corner is `at`. Its `corners` run clockwise.
void add_steps(std::vector<ContourStep>& steps, const std::array<double, 4>& corners, double level, Point at,
               std::uint64_t cell, std::uint64_t columns) {
  const std::array sides{2 * cell, 2 * cell + 3, 2 * (cell + columns), 2 * cell + 1};
  const auto high = [&](std::size_t n) { return corners[n % 4] >= level; };
  const auto crossing = [&](std::size_t side) {
    // From the side's western or northern end, so that both of its squares find the same point.
    const auto [a, b] = std::array<std::pair<int, int>, 4>{{{0, 1}, {1, 2}, {3, 2}, {0, 3}}}[side];
    const double share = std::clamp((level - corners[a]) / (corners[b] - corners[a]), 1e-6, 1 - 1e-6);
    return side % 2 == 0 ? Point{at.x + share, at.y + (side == 2 ? 1 : 0)}
                         : Point{at.x + (side == 1 ? 1 : 0), at.y + share};
  };
  // At a saddle, the middle decides whether the two high corners are joined.
  const std::size_t turn = corners[0] + corners[1] + corners[2] + corners[3] >= 4 * level ? 1 : 3;
  for (std::size_t from = 0; from < 4; ++from) {
    if (!high(from) || high(from + 1)) continue;
    std::size_t to = (from + turn) % 4;
    while (high(to) || !high(to + 1)) to = (to + turn) % 4;
    steps.push_back({sides[from], sides[to], crossing(from), crossing(to)});
  }
}

/// A sample stands for its cell, so a line goes on for half of one where the squares end.
Point past_end(Point end, std::uint64_t side, Point inner) {
  if (side % 2 == 0) return {end.x, end.y + (end.y > inner.y ? 0.5 : -0.5)};
  return {end.x + (end.x > inner.x ? 0.5 : -0.5), end.y};
}

void join_steps(std::vector<ContourStep>& steps, double level, std::vector<Contour>& contours) {
  std::ranges::sort(steps, {}, &ContourStep::from_side);
  const std::size_t none = steps.size();
  std::vector<std::size_t> next(none, none);
  std::vector<bool> follows(none);
  for (std::size_t n = 0; n < none; ++n) {
    const auto found = std::ranges::lower_bound(steps, steps[n].to_side, {}, &ContourStep::from_side);
    if (found == steps.end() || found->from_side != steps[n].to_side) continue;
    next[n] = found - steps.begin();
    follows[next[n]] = true;
  }
  std::vector<bool> used(none);
  for (const bool rings : {false, true}) {
    for (std::size_t first = 0; first < none; ++first) {
      check_cancelled_at(first);
      if (used[first] || follows[first] != rings) continue;
      Line& line = contours.emplace_back(Contour{level, {}}).line;
      if (!rings) line.push_back(past_end(steps[first].from, steps[first].from_side, steps[first].to));
      line.push_back(steps[first].from);
      for (std::size_t n = first; n != none && !used[n]; n = next[n]) {
        used[n] = true;
        line.push_back(steps[n].to);
        if (next[n] == none) line.push_back(past_end(steps[n].to, steps[n].to_side, steps[n].from));
      }
    }
  }
}

/// `value(x, y)` is asked for `margin` samples beyond each edge.
template <class Value>
std::vector<Contour> trace_levels(Size size, int margin, double interval, const Value& value) {
  const int columns = size.width + 2 * margin;
  std::map<std::int64_t, std::vector<ContourStep>> levels;
  std::vector<double> above(columns, kVoid);
  std::vector<double> row(columns);
  for (int y = 0; y < size.height + 2 * margin; ++y, above.swap(row)) {
    check_cancelled();
    for (int x = 0; x < columns; ++x) row[x] = value(x - margin, y - margin);
    for (int x = 0; x + 1 < columns; ++x) {
      const std::array corners{above[x], above[x + 1], row[x + 1], row[x]};
      if (!std::isfinite(corners[0] + corners[1] + corners[2] + corners[3])) continue;
      const auto [low, high] = std::ranges::minmax(corners);
      for (auto n = static_cast<std::int64_t>(std::floor(low / interval));
           static_cast<double>(n) * interval <= high; ++n) {
        const double level = static_cast<double>(n) * interval;
        if (level <= low) continue;
        add_steps(levels[n], corners, level, {1.0 * x - margin, y - 1.0 - margin},
                  static_cast<std::uint64_t>(y) * columns + x, columns);
      }
    }
  }
  std::vector<Contour> contours;
  for (auto& [n, steps] : levels) join_steps(steps, static_cast<double>(n) * interval, contours);
  return contours;
}

/// `value(x, y)` lies from -1 to 1.
template <class Value>
std::vector<Line> trace_zero(Size size, int margin, const Value& value) {
  std::vector<Line> lines;
  // Contours 100 apart, so that there is only the one.
  for (Contour& contour : trace_levels(size, margin, 100, value)) lines.push_back(std::move(contour.line));
  return lines;
}

}  // namespace

std::vector<Line> rings_around(const Field& inside, int beyond) {
  if (inside.empty()) return {};
  return trace_zero(inside.size(), beyond + 1, [&](int x, int y) {
    const int u = std::clamp(x, 0, inside.width() - 1);
    const int v = std::clamp(y, 0, inside.height() - 1);
    return std::max(std::abs(x - u), std::abs(y - v)) > beyond ? -std::abs(inside(u, v)) : inside(u, v);
  });
}

std::vector<Line> zero_lines(const Field& field) {
  if (field.empty()) return {};
  return trace_zero(field.size(), 0, [&](int x, int y) { return field(x, y); });
}

std::vector<Contour> contour_lines(const Field& field, double interval) {
  return trace_levels(field.size(), 0, interval, [&](int x, int y) { return field(x, y); });
}

}  // namespace hogback
