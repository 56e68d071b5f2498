#include "framework/placing.h"

#include <fmt/format.h>

#include "landform/course.h"

namespace hogback {

void check_places(const Points& points, const Grid& grid, PassContext& context) {
  check_on_map(points, grid);
  const auto off =
      std::find_if(points.begin(), points.end(), [&](Point point) { return !on_map(grid, point); });
  if (off == points.end()) return;
  context.notes.push_back(fmt::format(
      "the point [{}, {}] is off the map, which holds only a part of the feature", off->x, off->y));
}

void report_regrading(const Regraded& regraded, double reach, PassContext& context) {
  constexpr float kPuddle = 1;  // metres
  if (context.counts.empty()) context.count("reach_m", std::ceil(reach));
  if (regraded.ponding <= kPuddle) return;
  context.notes.push_back(
      fmt::format("it dams a stream, and leaves a hollow about {:.0f} m deep at [{:.0f}, {:.0f}] that it "
                  "cannot drain; a later "
                  "`breach` or `lakes` would deal with it",
                  regraded.ponding, regraded.pond.x, regraded.pond.y));
}

void report_area(const HeldArea& area, PassContext& context) {
  report_regrading(area.ground, area.reach, context);
  context.count("level_m", area.level);
  const Window part = area.patch.on_map();
  double inside = 0;
  double held = 0;
  for (int y = part.y; y < part.end_y(); ++y) {
    for (int x = part.x; x < part.end_x(); ++x) {
      inside += area.outside(x, y) <= 0 ? 1 : 0;
      held += area.outside(x, y) <= 0 ? area.patch.held()(x, y) : 0;
    }
  }
  if (inside == 0) context.notes.emplace_back("its outline holds none of the map's samples");
  if (held > 0) {
    context.notes.push_back(
        fmt::format("{:.0f}% of it is a lake or protected ground already, and stays as it is",
                    std::ceil(100 * held / inside)));
  }
}

std::vector<Station> summits_met(const std::vector<Station>& summits, const Field& height, const Grid& grid,
                                 PassContext& context) {
  const MapFrame frame = MapFrame::of(grid);
  std::vector<Station> met;
  for (const Station& summit : summits) {
    const auto x = static_cast<int>(std::lround(frame.column(summit.at)));
    const auto y = static_cast<int>(std::lround(frame.row(summit.at)));
    if (!height.contains(x, y)) continue;
    if (std::abs(height(x, y) - summit.height) <= 0.1F + 0.002F * std::abs(summit.height)) {
      met.push_back(summit);
      continue;
    }
    context.notes.push_back(
        fmt::format("the height of {:g} m at [{}, {}] is not met, because a void, a lake, protected ground "
                    "or another summit is there",
                    summit.height, summit.at.x, summit.at.y));
  }
  return met;
}

}  // namespace hogback
