#include "landform/map_reading/area_waters.h"

#include "landform/map_reading/lettering.h"
#include "landform/map_reading/sea_areas.h"
#include "landform/map_reading/strokes.h"

namespace hogback {
namespace {

/// Lengths are in radii of the widest line. The values were chosen by eye.
struct AreaRivers {
  /// The shore is decided by colour within this distance of even water, unless the pixel is this much darker
  /// than both land and water.
  static constexpr float kShoreBand = 3;
  static constexpr float kOutlineLuma = 0.1F;
  /// Nor is it where they are within this distance of each other in sRGB.
  static constexpr float kLeastContrast = 0.15F;
  /// A line at sea is reported from this length.
  static constexpr float kLongLine = 15;
  /// A blue river is at least this long.
  static constexpr float kShortestBlue = 3;
  /// Any other starts within the first of water, and reaches the second further inland.
  static constexpr float kWidestMouthGap = 4;
  static constexpr float kLeastReach = 5;
  /// A pale river is within this distance in sRGB of the water's colour.
  static constexpr float kLikeWater = 0.15F;
};

Marks open_water_of(const Sheet& sheet, const PaintAreas& map, const std::vector<bool>& water) {
  const Size size = sheet.size();
  const auto nearest_even = [&](bool wet) {
    return proximity(
        mark_cells(size, [&](std::size_t i) { return map.even[i] != 0 && water[map.labels[i]] == wet; }));
  };
  const Proximity sea = nearest_even(true);
  const Proximity land = nearest_even(false);
  const float band = AreaRivers::kShoreBand * static_cast<float>(line_radius(size));
  return mark_cells(size, [&](std::size_t i) -> bool {
    const bool by_area = water[map.labels[i]];
    if (map.even[i] != 0 || std::max(sea.distance[i], land.distance[i]) > band) return by_area;
    const Vec3 wet = map.areas[map.labels[sea.nearest[i]]].colour;
    const Vec3 dry = map.areas[map.labels[land.nearest[i]]].colour;
    const bool near_ink = touches(size, i, [&](std::size_t next) {
      return map.ink[next] != 0 &&
             luma_of(sheet[next]) < std::min(luma_of(wet), luma_of(dry)) - AreaRivers::kOutlineLuma;
    });
    const float contrast =
        std::min(length(wet - dry), length(sheet[sea.nearest[i]] - sheet[land.nearest[i]]));
    if (near_ink || contrast < AreaRivers::kLeastContrast) return by_area;
    return length(sheet[i] - sheet[sea.nearest[i]]) < length(sheet[i] - sheet[land.nearest[i]]);
  });
}

/// The pixels beside the outlined borders between different paints.
Marks drawn_borders(const PaintAreas& map) {
  const Size size = map.labels.size();
  return mark_cells(size, [&](std::size_t i) {
    const PaintArea& own = map.areas[map.labels[i]];
    return touches(size, i, [&](std::size_t next) {
      const auto border = own.borders.find(map.labels[next]);
      return border != own.borders.end() && border->second.outlined() &&
             !is_same_paint(own.colour, map.areas[border->first].colour);
    });
  });
}

/// Marks the lines that are rivers as wet, and returns whether there were any.
bool add_rivers(Marks& wet, const Marks& lines, const Proximity& shore, bool blue) {
  const Size size = wet.size();
  const auto radius = static_cast<float>(line_radius(size));
  bool found = false;
  // The coast's own outline is left out, so a river is carried across it to the water.
  for (const Region& line : find_regions(
           mark_cells(size, [&](std::size_t i) { return lines[i] != 0 && shore.distance[i] > radius; }))) {
    const auto [mouth, head] = std::minmax_element(
        line.begin(), line.end(), [&](auto a, auto b) { return shore.distance[a] < shore.distance[b]; });
    const float gap = shore.distance[*mouth];
    if (blue ? static_cast<float>(box_round(line, size).longer_side()) < AreaRivers::kShortestBlue * radius
             : gap > AreaRivers::kWidestMouthGap * radius ||
                   shore.distance[*head] - gap < AreaRivers::kLeastReach * radius)
      continue;
    if (looks_like_writing(line, lines)) continue;
    found = true;
    for (const std::size_t cell : line) {
      wet[cell] = 1;
      if (shore.distance[cell] > radius + 1) continue;
      const Place from = place_of(size, cell);
      const Place to = place_of(size, shore.nearest[cell]);
      draw_line(wet, static_cast<float>(from.x), static_cast<float>(from.y), static_cast<float>(to.x),
                static_cast<float>(to.y));
    }
  }
  return found;
}

bool has_line_at_sea(const Marks& wet, const Marks& ink) {
  const Size size = wet.size();
  const auto radius = static_cast<float>(line_radius(size));
  const Field offshore = proximity(mark_cells(size, [&](std::size_t i) { return wet[i] == 0; })).distance;
  const std::vector<Region> lines =
      find_regions(mark_cells(size, [&](std::size_t i) { return ink[i] != 0 && offshore[i] > radius; }));
  return std::any_of(lines.begin(), lines.end(), [&](const Region& line) {
    return static_cast<float>(box_round(line, size).longer_side()) > AreaRivers::kLongLine * radius &&
           !looks_like_writing(line, ink);
  });
}

}  // namespace

AreaWaters waters_of_areas(const Sheet& sheet, const PaintAreas& map, const std::vector<bool>& water) {
  const Size size = sheet.size();
  AreaWaters found{open_water_of(sheet, map, water)};
  found.line_at_sea = has_line_at_sea(found.wet, map.ink);
  const Proximity shore =
      proximity(mark_cells(size, [&](std::size_t i) { return found.wet[i] != 0 && water[map.labels[i]]; }));
  if (add_rivers(found.wet, find_lines(sheet, Ink::blue), shore, true)) return found;
  const Field from_border = proximity(drawn_borders(map)).distance;
  const Marks pale = find_lines(sheet, Ink::light);
  const auto radius = static_cast<float>(line_radius(size));
  const Marks lines = mark_cells(size, [&](std::size_t i) {
    const PaintArea& nearest = map.areas[map.labels[shore.nearest[i]]];
    if (nearest.hue() == Hue::blue || (from_border[i] <= radius && shore.distance[i] > from_border[i] + 2))
      return false;
    return map.ink[i] != 0 ||
           (pale[i] != 0 && !is_same_paint(nearest.colour, map.areas[map.labels[i]].colour) &&
            length(sheet[i] - nearest.colour) < AreaRivers::kLikeWater);
  });
  found.ink_rivers = add_rivers(found.wet, lines, shore, false);
  return found;
}

}  // namespace hogback
