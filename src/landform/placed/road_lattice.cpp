#include "landform/placed/road_lattice.h"

#include <numbers>

namespace hogback {
namespace {

/// The finest useful spacing, in turning radii and in cells.
constexpr double kLatticeInRadii = 0.7;
constexpr double kLatticeInCells = 0.6;

// Tolls, in metres of level road for each metre.
constexpr float kSidehillToll = 2;  // on a slope of 45°, and by the square of the slope
constexpr float kStreamToll = 1;
constexpr float kShoreToll = 1;
constexpr float kEarlierLegToll = 8;
constexpr float kHeldStiffness = 40;

/// Spacings go up in steps of √2, so that most changes of a leg's length leave the lattice alone.
double road_lattice_spacing(const RoadSite& site, const RoadRules& rules, double length, double budget) {
  const double corridor = rules.stray() * (2 * length + std::numbers::pi * rules.stray());
  const double across = site.window.size.width * site.frame.cell_x;
  const double down = site.window.size.height * site.frame.cell_y;
  // The last term bounds the box around a long and narrow corridor.
  const double least =
      std::max({std::sqrt(std::min(corridor, across * down) / budget),
                kLatticeInCells * std::min(site.frame.cell_x, site.frame.cell_y),
                std::min(length + 2 * rules.stray(), across + down) / (8 * std::sqrt(budget))});
  double spacing = kLatticeInRadii * rules.radius;
  while (spacing < least) spacing *= std::numbers::sqrt2;
  return spacing;
}

/// Looks at every sample that is nearer to this node than to another, so that no thin stream is missed.
RoadNode survey_road_node(const RoadSite& site, Point at, double spacing) {
  const Point corner{spacing / 2, spacing / 2};
  const std::size_t width = site.land.width();
  const std::size_t first = site.sample_at(at - corner);
  const std::size_t last = site.sample_at(at + corner);
  RoadNode node{.stiffness = 1 + kHeldStiffness * site.held[site.sample_at(at)], .open = true};
  float stream = 0;
  for (std::size_t row = first; row <= last; row += width) {
    for (std::size_t i = row; i <= row + (last - first) % width; ++i) {
      stream = std::max(stream, site.stream[i]);
      node.near_barrier |= site.land[i] == RoadLand::barrier;
    }
  }
  node.toll = kStreamToll * stream + (node.near_barrier ? kShoreToll : 0);
  return node;
}

float sidehill_toll(const Field& ground, int x, int y, double spacing) {
  const auto rise = [&](int u, int v) {
    const float step = ground.contains(u, v) ? std::abs(ground(u, v) - ground(x, y)) : 0;
    return is_void(step) ? 0 : step / static_cast<float>(2 * spacing);
  };
  const float east = rise(x - 1, y) + rise(x + 1, y);
  const float south = rise(x, y - 1) + rise(x, y + 1);
  return kSidehillToll * (east * east + south * south);
}

}  // namespace

RoadLattice::RoadLattice(const RoadSite& site, const RoadRules& rules, Point from, Point to,
                         const Points& earlier, double budget)
    : spacing(road_lattice_spacing(site, rules, distance(from, to), budget)) {
  const double stray = rules.stray();
  const Point low = site.frame.at(-1, -1);
  const Point high = site.frame.at(site.window.size.width, site.window.size.height);
  const double left = std::floor(std::max(std::min(from.x, to.x) - stray, low.x) / spacing);
  const double top = std::floor(std::max(std::min(from.y, to.y) - stray, low.y) / spacing);
  const double right = std::ceil(std::min(std::max(from.x, to.x) + stray, high.x) / spacing);
  const double bottom = std::ceil(std::min(std::max(from.y, to.y) + stray, high.y) / spacing);
  const Window whole{0, 0, {static_cast<int>(right - left) + 2, static_cast<int>(bottom - top) + 2}};
  frame = {{left * spacing, top * spacing}, spacing, spacing};
  ground = map_points(whole.size, [&](int x, int y) { return site.read(site.ground, frame.at(x, y)); });

  const Field away = nearest_on_line(frame, whole, Points{from, to}, stray).distance;
  const auto apart = static_cast<float>(std::max(spacing, 4 * rules.half_width));
  const Field beside =
      earlier.empty() ? Field(whole.size, apart) : nearest_on_line(frame, whole, earlier, apart).distance;
  nodes = map_points<RoadNode>(whole.size, [&](int x, int y) {
    const Point at = frame.at(x, y);
    RoadNode node = survey_road_node(site, at, spacing);
    node.open = away(x, y) < static_cast<float>(stray) && on_map(site.map, at) &&
                site.is_dry_land(site.sample_at(at));
    node.toll += sidehill_toll(ground, x, y, spacing) + (beside(x, y) < apart ? kEarlierLegToll : 0);
    return node;
  });
}

}  // namespace hogback
