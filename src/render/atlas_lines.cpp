#include "render/atlas_lines.h"

#include <map>

#include "core/math.h"

namespace hogback {
namespace {

/// Widths are rounded to powers of this ratio, which is too small a step to see. All lines of one width can
/// then be a single figure.
constexpr double kWidthStep = 1.1;

/// How a river's line widens with its drained area. Widths are multiples of the pen. All were chosen by eye.
struct RiverLineLook {
  double area_exponent = 0.27;  ///< width grows as the drained area to this power
  double source_taper = 0.55;   ///< taken off the width at a source, and fading downstream
  double least_width = 0.4;
  double least_drawn_width = 1.2;  ///< for a river that follows the layer `drawn`
};
constexpr RiverLineLook kRiverLineLook;

/// Moves a point halfway toward the middle of its two neighbours.
Point smoothed(Point before, Point here, Point after) {
  return between(here, between(before, after, 0.5), 0.5);
}

/// Scales a line to pixels, and applies Chaikin's corner cutting until its segments are a few pixels long. An
/// open line keeps its ends.
Line rounded(Line line, Point scale, bool ring) {
  for (Point& point : line) point = {point.x * scale.x, point.y * scale.y};
  for (int piece = static_cast<int>(std::max(scale.x, scale.y)); piece >= 3; piece /= 2) {
    Line cut;
    if (!ring) cut.push_back(line.front());
    for (std::size_t n = 0; n + 1 < line.size(); ++n)
      cut.insert(cut.end(), {between(line[n], line[n + 1], 0.25), between(line[n], line[n + 1], 0.75)});
    cut.push_back(ring ? cut.front() : line.back());
    line = std::move(cut);
  }
  return line;
}

/// Smooths the grid's stair steps out of every reach. At a confluence the larger branch continues smoothly
/// into the river below, and the mouth of the smaller one moves to stay attached.
std::vector<Line> smoothed_reaches(const std::vector<Reach>& rivers) {
  std::vector<Line> lines(rivers.size());
  std::vector<int> larger_branch(rivers.size(), -1);
  for (std::size_t n = 0; n < rivers.size(); ++n) {
    for (const RiverPoint& point : rivers[n].points) lines[n].push_back({point.x, point.y});
    if (rivers[n].downstream < 0) continue;
    int& branch = larger_branch[rivers[n].downstream];
    if (branch < 0 || rivers[n].area > rivers[branch].area) branch = static_cast<int>(n);
  }
  for (int round = 0; round < 3; ++round) {
    const std::vector<Line> old = lines;
    for (std::size_t n = 0; n < lines.size(); ++n) {
      const Line& was = old[n];
      if (larger_branch[n] >= 0) lines[n][0] = smoothed(old[larger_branch[n]].end()[-2], was[0], was[1]);
      for (std::size_t k = 1; k + 1 < was.size(); ++k) lines[n][k] = smoothed(was[k - 1], was[k], was[k + 1]);
      if (rivers[n].downstream >= 0) lines[n].back() = lines[rivers[n].downstream].front();
    }
  }
  return lines;
}

}  // namespace

std::vector<Line> smooth_rings(std::vector<Line> rings, Point scale) {
  for (Line& ring : rings) {
    const Line was = ring;
    for (std::size_t k = 1; k + 1 < was.size(); ++k) ring[k] = smoothed(was[k - 1], was[k], was[k + 1]);
    ring.front() = ring.back() = smoothed(was.end()[-2], was[0], was[1]);
    ring = rounded(std::move(ring), scale, true);
  }
  return rings;
}

std::vector<Line> wider_than(double width, std::vector<Line> rings) {
  std::erase_if(rings, [&](const Line& ring) {
    double twice_area = 0;
    double length = 0;
    for (std::size_t k = 0; k + 1 < ring.size(); ++k) {
      const Point step{ring[k + 1].x - ring[k].x, ring[k + 1].y - ring[k].y};
      twice_area += ring[k].x * step.y - ring[k].y * step.x;
      length += std::sqrt(step.x * step.x + step.y * step.y);
    }
    return std::abs(twice_area) < width * length;
  });
  return rings;
}

std::vector<Figure> river_figures(const std::vector<Reach>& rivers, Point scale, double least_area,
                                  double pen) {
  const std::vector<Line> lines = smoothed_reaches(rivers);
  std::map<int, std::vector<Line>> by_width;
  for (std::size_t n = 0; n < rivers.size(); ++n) {
    const Reach& reach = rivers[n];
    const Line line = rounded(lines[n], scale, false);
    std::optional<int> last;
    for (std::size_t k = 0; k + 1 < line.size(); ++k) {
      const double size = reach.points[k * (reach.points.size() - 1) / (line.size() - 1)].area / least_area;
      if (size < 1 && !reach.drawn) continue;
      // A stream tapers at its source, and then widens with about the fourth root of its drained area.
      const double width =
          std::max(math::pow(size, kRiverLineLook.area_exponent) -
                       kRiverLineLook.source_taper / std::max(size * size, 1.0),
                   reach.drawn ? kRiverLineLook.least_drawn_width : kRiverLineLook.least_width);
      const auto step = static_cast<int>(std::lround(math::log(width) / math::log(kWidthStep)));
      if (step != last) by_width[step].push_back({line[k]});
      by_width[step].back().push_back(line[k + 1]);
      last = step;
    }
  }
  std::vector<Figure> figures;
  figures.reserve(by_width.size());
  for (auto& [step, pieces] : by_width)
    figures.push_back({.lines = std::move(pieces), .width = pen * math::pow(kWidthStep, step)});
  return figures;
}

}  // namespace hogback
