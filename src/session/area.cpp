#include "session/area.h"

#include <fmt/format.h>

#include "import/disk_files.h"
#include "landform/placed/geometry.h"
#include "recipe/overrides.h"
#include "run/stages.h"

namespace hogback::session {

Recipe recipe_of_area(const Recipe& recipe, Point north_west, Point south_east, int side, StepCache& cache) {
  const auto map_of = [&](const Recipe& each) {
    return final_grid(plan_grids(each, read_sources(each, disk_files(), &cache)), each);
  };
  Recipe part = recipe;
  part.start.window.reset();
  const Grid own = map_of(part);
  const Point span = south_east - north_west;
  if (!(span.x > 0 && span.y > 0)) throw InputError("the rectangle has no area; drag it again");
  const double slack = own.widest_cell();
  if (!(std::min(north_west.x, north_west.y) >= -slack &&
        south_east.x <= own.span(own.size.width) * own.cell_x + slack &&
        south_east.y <= own.span(own.size.height) * own.cell_y + slack))
    throw InputError("the rectangle no longer lies on the map; drag it again, or export the whole map");
  if (side < 2 || side > kMaxSide) throw InputError(fmt::format("a side has from 2 to {} samples", kMaxSide));
  const double cell = std::max(span.x, span.y) / (side - 1);
  const double samples = std::round(own.extent() / cell) + (own.georeference ? 0 : 1);
  if (samples > kMaxMapSide) {
    throw InputError(
        fmt::format("cells of {:.3g} m are too fine for this map, whose finest are {:.3g} m; give fewer "
                    "samples, or drag a larger rectangle",
                    cell, own.extent() / (kMaxMapSide - 1)));
  }
  const int longer = std::max(static_cast<int>(samples), side);
  set_size(part, longer);
  const Grid map = map_of(part);
  if (map.size.longer_side() != longer)
    throw InputError(
        "a pass of this recipe sets the size of its result; clear that pass's `size` or `scale`");
  const MapFrame frame = MapFrame::of(map);
  const auto along = [&](double start, double length, double own_cell, int whole) {
    const int count = std::clamp(
        length == std::max(span.x, span.y) ? side : static_cast<int>(std::lround(length / own_cell)) + 1,
        std::min(2, whole), whole);
    return std::pair(static_cast<int>(std::clamp<double>(std::round(start), 0, whole - count)), count);
  };
  const auto [x, width] = along(frame.column(north_west), span.x, map.cell_x, map.size.width);
  const auto [y, height] = along(frame.row(north_west), span.y, map.cell_y, map.size.height);
  part.start.window = checked_window(x, y, width, height);
  return part;
}

}  // namespace hogback::session
