#include "gis/lakes.h"

#include <algorithm>

#include "gis/outlines.h"
#include "render/map/lines.h"

namespace hogback {
namespace {

/// In cells: positive for a shore, which is clockwise as rows run downward, and negative for an island.
double signed_area(const Line& ring) {
  double twice = 0;
  for (std::size_t n = 1; n < ring.size(); ++n)
    twice += (ring[n - 1].x - ring[n].x) * (ring[n - 1].y + ring[n].y);
  return twice / 2;
}

struct LakeShore {
  LakeOutline lake;
  double within;  ///< cells, with the islands
  Rect bounds;

  [[nodiscard]] bool holds(Point point) const {
    if (!bounds.holds(point)) return false;
    const Points& ring = lake.rings.front();
    bool inside = false;
    for (std::size_t n = 1; n < ring.size(); ++n) {
      const auto& [a, b] = std::tie(ring[n - 1], ring[n]);
      if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
        inside = !inside;
    }
    return inside;
  }
};

/// The mean level of the wet samples beside a lake's shore.
float level_along(const Line& shore, const Terrain& terrain, const Field& lakes) {
  const Field& depth = terrain.layer(kWaterDepth);
  double sum = 0;
  int count = 0;
  for (const Point point : shore) {
    for (const double nudge : {0.001, 0.999}) {
      const auto x = static_cast<int>(std::floor(point.x + nudge));
      const auto y = static_cast<int>(std::floor(point.y + nudge));
      if (!lakes.contains(x, y) || lakes(x, y) <= 0) continue;
      sum += terrain.height()(x, y) + depth(x, y);
      ++count;
    }
  }
  return static_cast<float>(sum / std::max(count, 1));
}

}  // namespace

std::vector<LakeOutline> trace_lakes(const Terrain& terrain, const Shores& shores) {
  const double cell = terrain.grid().cell_area();
  std::vector<LakeShore> found;
  std::vector<std::pair<Line, double>> islands;
  for (Line& ring : rings_around(shores.lakes, 0)) {
    const double area = signed_area(ring);
    std::ranges::reverse(ring);  // to run counter-clockwise round a lake, with north up
    if (area > 0) {
      found.push_back({{{ring}, level_along(ring, terrain, shores.lakes), area * cell},
                       area,
                       cartography::bounds_of_line(ring)});
    } else {
      islands.emplace_back(std::move(ring), area);
    }
  }
  for (auto& [island, area] : islands) {
    check_cancelled();
    LakeShore* smallest = nullptr;  // an island may lie in a lake on an island
    for (LakeShore& shore : found) {
      if ((smallest == nullptr || shore.within < smallest->within) && shore.holds(island.front()))
        smallest = &shore;
    }
    if (smallest == nullptr) continue;
    smallest->lake.area += area * cell;
    smallest->lake.rings.push_back(std::move(island));
  }
  std::vector<LakeOutline> lakes;
  lakes.reserve(found.size());
  for (LakeShore& shore : found) lakes.push_back(std::move(shore.lake));
  return lakes;
}

}  // namespace hogback
