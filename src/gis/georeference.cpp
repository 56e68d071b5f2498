#include "gis/georeference.h"

#include <fmt/format.h>

#include <sstream>

#include "io/height_unit.h"

namespace hogback {

void turn_north_up(Grid& grid, Field& values) {
  auto& t = grid.georeference->transform;
  const bool flip_x = t[1] < 0;
  const bool flip_y = t[5] > 0;
  if (!flip_x && !flip_y) return;
  const auto mirror = [&](std::size_t axis, int count) {
    for (const std::size_t origin : {0, 3}) {
      t[origin] += count * t[origin + axis];
      t[origin + axis] = 0 - t[origin + axis];
    }
  };
  if (flip_x) mirror(1, grid.size.width);
  if (flip_y) mirror(2, grid.size.height);
  values = map_points(grid.size, [&](int x, int y) {
    return values(flip_x ? grid.size.width - 1 - x : x, flip_y ? grid.size.height - 1 - y : y);
  });
}

std::string crs_name(const Georeference& georeference) {
  const std::optional<CrsFacts> facts = facts_of_crs(georeference.crs);
  return facts ? facts->name : "unknown";
}

bool has_coordinates_not_in_metres(const Georeference& georeference) {
  const std::optional<CrsFacts> facts = facts_of_crs(georeference.crs);
  return facts && facts->projected && facts->metres != 1;
}

std::optional<VerticalAxis> vertical_axis_in_old_prj(const std::string& text) {
  std::istringstream words(lower_case(text));
  for (std::string word; words >> word;) {
    if (word != "zunits" || !(words >> word)) continue;
    const double per_metre = parse_number(word).value_or(0);
    return VerticalAxis{per_metre > 0 ? 1 / per_metre : metres_in(word)};
  }
  return std::nullopt;
}

std::string crs_identifier(const Grid& grid) {
  const std::optional<CrsFacts> facts =
      grid.georeference ? facts_of_crs(grid.georeference->crs) : std::nullopt;
  // With no name at all, a reader of GeoJSON would take metres for degrees.
  if (!facts) return R"(LOCAL_CS["Unplaced land",UNIT["metre",1]])";
  if (facts->code.empty()) return grid.georeference->crs;
  if (facts->code == "4326") return "urn:ogc:def:crs:OGC:1.3:CRS84";  // longitude first
  return fmt::format("urn:ogc:def:crs:{}::{}", facts->authority, facts->code);
}

}  // namespace hogback
