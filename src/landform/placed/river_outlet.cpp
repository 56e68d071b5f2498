#include "landform/placed/river_outlet.h"

#include <queue>

#include "core/varying.h"
#include "flow/router.h"
#include "flow/water.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct OutletTuning {
  /// A metre of length costs as much as digging this many metres deeper, and a metre beside the course this
  /// many.
  static constexpr float kLengthCost = 2;
  static constexpr float kCrowdingCost = 1e5F;
  /// It is beside the course within this many widths, and as many cells.
  static constexpr double kClearance = 2;
};

}  // namespace

Points way_out(const Terrain& terrain, const Points& course, float bed, float fall, double width,
               const Progress& progress) {
  const Size size = terrain.size();
  const MapFrame frame = MapFrame::of(terrain.grid());
  const Surface surface = river_surface(terrain, progress);
  Router router(surface, progress);
  router.route(Ties::by_place);
  const Varying lakes = layer_or_absent(terrain, kWaterDepth);
  const Varying protect = layer_or_absent(terrain, kProtect);
  const double clearance = OutletTuning::kClearance * (width + terrain.grid().widest_cell());
  const Field apart = nearest_on_line(frame, {0, 0, size}, course, clearance).distance;
  const auto point_of = [&](std::size_t cell) {
    const Place place = place_of(size, cell);
    return frame.at(place.x, place.y);
  };
  const std::size_t start = surface.height.index(static_cast<int>(std::lround(frame.column(course.back()))),
                                                 static_cast<int>(std::lround(frame.row(course.back()))));

  // Dijkstra's search. Each entry is a cost, a cell, the cell before it and the metres so far.
  using Entry = std::tuple<double, std::size_t, std::size_t, float>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<std::size_t> before(size.cells(), size.cells());
  open.emplace(0, start, start, 0);
  for (std::size_t visits = 0;; ++visits) {
    check_cancelled_at(visits);
    double cost = 0;
    float length = 0;
    std::size_t cell = 0;
    std::size_t last = 0;
    std::tie(cost, cell, last, length) = open.top();
    open.pop();
    if (before[cell] != size.cells()) continue;
    before[cell] = last;
    const float level = bed - fall * length;
    if (is_outlet(surface.sites[cell]) || router.water_level(cell) < level ||
        (lakes[cell] > 0 && surface.height[cell] + lakes[cell] <= bed)) {
      Points way;
      for (std::size_t at = cell; at != start; at = before[at]) way.push_back(point_of(at));
      way.push_back(course.back());
      return {way.rbegin(), way.rend()};
    }
    for_neighbours(size, cell, [&](std::size_t next, std::uint8_t) {
      if (before[next] != size.cells()) return;
      const auto run = static_cast<float>(distance(point_of(cell), point_of(next)));
      const float digging = std::max(surface.height[next] - level, 0.0F);
      const float crowding = apart[next] < static_cast<float>(clearance) || lakes[next] > 0 ||
                                     (protect[next] >= 1 && surface.height[next] >= level)
                                 ? OutletTuning::kCrowdingCost
                                 : 0;
      open.emplace(cost + run * (OutletTuning::kLengthCost + digging + crowding), next, cell, length + run);
    });
  }
}

}  // namespace hogback
