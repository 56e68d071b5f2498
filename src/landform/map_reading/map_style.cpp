#include "landform/map_reading/map_style.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "core/error.h"
#include "core/srgb.h"
#include "core/statistics.h"
#include "landform/map_reading/area_waters.h"
#include "landform/map_reading/lettering.h"
#include "landform/map_reading/ruled_lines.h"
#include "landform/map_reading/sea_areas.h"

namespace hogback {
namespace {

/// Shares are of the picture. The values were chosen by eye.
struct StyleChecks {
  /// A smaller picture has no room for a frame or for names.
  static constexpr int kLeastSide = 64;
  /// The usual paints are kept if they put no more than this share on the other side of the coast.
  static constexpr double kAgreement = 0.01;
  /// With more blue or pink land than this, colours are countries.
  static constexpr double kCountryShare = 0.01;
  /// A picture is grey if no more than this share has channels this far apart.
  static constexpr double kColouredShare = 0.002;
  static constexpr float kChroma = 0.04F;
  /// Greys are counted in so many classes. Beside the fullest, a painted map has most of the rest in a few.
  static constexpr std::size_t kGreys = 32;
  static constexpr std::size_t kFewGreys = 5;
  static constexpr double kShadedShare = 0.12;
  /// A drawn edge spans this share of the range of greys within two pixels.
  static constexpr float kSharpEdge = 0.25F;
  /// Land rises inland if it is this much lighter beyond so many line radii from black than within them.
  static constexpr double kRise = 0.15;
  static constexpr float kCoastRadii = 4;
  static constexpr float kSeaLuma = 0.05F;
};

/// The pixel of an area that lies furthest inside it and the picture, as a setting spells it.
std::string pixel_in(const PaintAreas& map, std::uint32_t area) {
  const Size size = map.labels.size();
  const Field inside = proximity(mark_cells(size, [&](std::size_t i) {
                         return map.labels[i] != area || on_edge(size, i);
                       })).distance;
  const auto [x, y] = place_of(
      size, static_cast<std::size_t>(std::max_element(inside.begin(), inside.end()) - inside.begin()));
  return fmt::format("[{}, {}]", x, y);
}

AreaList hinted_areas(const PaintAreas& map, const SeaHints& hints) {
  AreaList sea;
  if (const auto colour = hints.colour)
    sea = areas_of_colour(
        map, {srgb_from_linear(colour->x), srgb_from_linear(colour->y), srgb_from_linear(colour->z)});
  for (const Point point : hints.at.value_or(Points())) {
    if (point.x >= map.labels.width() || point.y >= map.labels.height()) {
      throw InputError(fmt::format("`sea_at` has [{}, {}], which is outside the picture of {} x {} pixels",
                                   point.x, point.y, map.labels.width(), map.labels.height()));
    }
    sea.push_back(map.labels(static_cast<int>(point.x), static_cast<int>(point.y)));
  }
  return sea;
}

/// Takes off what is not land or water, and names each kind that it found.
std::vector<std::string_view> tidy_sheet(Sheet& sheet) {
  std::vector<std::string_view> removed;
  if (std::min(sheet.width(), sheet.height()) < StyleChecks::kLeastSide) return removed;
  if (remove_frame(sheet)) removed.emplace_back("frame");
  if (remove_graticule(sheet)) removed.emplace_back("graticule");
  if (remove_lettering(sheet)) removed.emplace_back("names");
  return removed;
}

/// Covers the black lines of a map whose water is blue, which would be land at sea and hills on land.
void cover_black_lines(Sheet& sheet, const PaintAreas& map) {
  const bool blue = std::any_of(map.areas.begin(), map.areas.end(),
                                [](const PaintArea& area) { return area.hue() == Hue::blue; });
  if (blue)
    paint_out(sheet, mark_cells(sheet.size(), [&](std::size_t i) {
                return map.ink[i] != 0 && hue_of(sheet[i]) == Hue::black;
              }));
}

bool has_country_colours(const PaintAreas& map, const std::vector<bool>& water) {
  double share = 0;
  for (std::size_t n = 0; n < water.size(); ++n) {
    const Hue hue = map.areas[n].hue();
    share += !water[n] && (hue == Hue::blue || hue == Hue::pink) ? map.areas[n].share : 0;
  }
  return share > StyleChecks::kCountryShare;
}

/// Whether land of the sea's own paint reaches the edge, so that either could be the sea.
bool has_land_like_sea(const PaintAreas& map, const std::vector<bool>& water, std::uint32_t sea) {
  for (std::size_t n = 0; n < water.size(); ++n) {
    if (!water[n] && map.areas[n].edge_share > 0 && is_same_paint(map.areas[n].colour, map.areas[sea].colour))
      return true;
  }
  return false;
}

/// Whether a grey picture has the sharp lines and edges of a drawing. A heightmap may have them beside black.
bool has_drawn_edges(const Field& grey, float range) {
  const auto width = static_cast<std::size_t>(grey.width());
  const double edges = sum_cells(grey.cells(), [&](std::size_t i) {
    if (i < 2 * width) return false;
    const auto [low, high] = std::minmax(grey[i], grey[i - 2 * width]);
    return low > StyleChecks::kSeaLuma && high - low > StyleChecks::kSharpEdge * range;
  });
  return grey.height() > 2 * StyleChecks::kLeastSide && edges > grey.width() &&
         edges < StyleChecks::kShadedShare / 2 * static_cast<double>(grey.cells());
}

bool agree(const Marks& a, const Marks& b) {
  return sum_cells(a.cells(), [&](std::size_t i) { return a[i] != b[i]; }) <=
         StyleChecks::kAgreement * static_cast<double>(a.cells());
}

}  // namespace

MapStyle read_map_style(const Terrain& painting, WaterPaint water, const SeaHints& hints) {
  MapStyle style;
  if (!hints.given() && looks_like_heightmap(painting)) return style;
  Sheet sheet = sheet_of(painting);
  const std::vector<std::string_view> removed = tidy_sheet(sheet);
  if (!removed.empty())
    style.notes.push_back(
        fmt::format("left out as no part of the land: the map's {}", fmt::join(removed, ", ")));
  const PaintAreas map = find_paint_areas(sheet);
  AreaList sea = hinted_areas(map, hints);
  if (sea.empty() && water == WaterPaint::automatic) {
    const SeaGuess guess = guess_sea(map, find_lines(sheet, Ink::blue));
    if (guess.sea) sea = {*guess.sea};
    if (guess.doubtful) {
      style.notes.push_back(
          fmt::format("it is unclear whether the paint at pixel {} is land or water; if it was misread, {}",
                      pixel_in(map, *guess.doubtful), kHowToPoint));
    }
  }
  if (!sea.empty()) {
    const std::vector<bool> flags = water_areas(map, sea);
    AreaWaters found = waters_of_areas(sheet, map, flags);
    if (hints.given() || !agree(found.wet, find_wet_pixels(painting_of(sheet, painting.grid()), water).wet)) {
      if (!hints.given()) {
        style.notes.push_back(fmt::format("the paint at pixel {} was taken for the sea; if that is wrong, {}",
                                          pixel_in(map, sea.front()), kHowToPoint));
      } else if (std::none_of(sea.begin(), sea.end(),
                              [&](std::uint32_t n) { return map.areas[n].edge_share > 0; })) {
        style.notes.emplace_back(
            "the sea that was given does not reach the picture's edge, so it became a lake; crop off any "
            "frame");
      }
      if (found.line_at_sea)
        style.notes.emplace_back(
            "a long line lies in the sea, and was left out; if it is a coast, close the gaps in it");
      if (!hints.at && has_land_like_sea(map, flags, sea.front())) {
        style.notes.push_back(
            fmt::format("the sea's paint lies on both sides of a line, and the side with pixel {} was taken "
                        "for the sea; `sea_at` chooses the side",
                        pixel_in(map, sea.front())));
      }
      if (found.ink_rivers)
        style.notes.emplace_back("lines that run inland from the water were taken for rivers");
      style.wet = std::move(found.wet);
      style.countries = has_country_colours(map, flags);
      paint_out(sheet, map.ink);
      for_cells(sheet.cells(), [&](std::size_t i) {
        sheet[i] = sheet[i] == kClearPaint ? Vec3{1, 1, 1} : sheet[i];
      });
      style.tidied = painting_of(sheet, painting.grid());
      return style;
    }
  }
  if (removed.empty()) return style;
  cover_black_lines(sheet, map);
  style.tidied = painting_of(sheet, painting.grid());
  return style;
}

bool looks_like_heightmap(const Terrain& painting) {
  const Sheet sheet = sheet_of(painting);
  const auto pixels = static_cast<double>(sheet.cells());
  const double coloured = sum_cells(sheet.cells(), [&](std::size_t i) {
    const auto [low, high] = std::minmax({sheet[i].x, sheet[i].y, sheet[i].z});
    return high - low > StyleChecks::kChroma;
  });
  if (coloured > StyleChecks::kColouredShare * pixels) return false;
  const Field grey =
      map_cells(sheet.size(), [&](std::size_t i) { return sheet[i] == kClearPaint ? 0 : sheet[i].y; });
  const Statistics range = statistics(grey);
  if (range.max <= range.min) return false;

  std::array<double, StyleChecks::kGreys> counts{};
  for (const float value : grey)
    ++counts[static_cast<std::size_t>((value - range.min) / (range.max - range.min) *
                                      (StyleChecks::kGreys - 1))];
  std::sort(counts.begin(), counts.end());
  if (std::accumulate(counts.begin(), counts.end() - StyleChecks::kFewGreys - 1, 0.0) >
      StyleChecks::kShadedShare * pixels)
    return !has_drawn_edges(grey, range.max - range.min);

  // The first radius from black is left out, as a soft brush darkens it.
  const Field inland = proximity(mark_cells(sheet.size(), [&](std::size_t i) {
                         return grey[i] < StyleChecks::kSeaLuma;
                       })).distance;
  const auto radius = static_cast<float>(line_radius(sheet.size()));
  const auto mean_between = [&](float from, float to) {
    const auto within = [&](std::size_t i) { return inland[i] > from && inland[i] <= to; };
    const double count = sum_cells(sheet.cells(), within);
    return count > 0
               ? std::optional(
                     sum_cells(sheet.cells(), [&](std::size_t i) { return within(i) ? grey[i] : 0; }) / count)
               : std::nullopt;
  };
  const auto coast = mean_between(radius, StyleChecks::kCoastRadii * radius);
  const auto interior = mean_between(StyleChecks::kCoastRadii * radius, kFarAway);
  return coast && interior && *interior - *coast > StyleChecks::kRise;
}

}  // namespace hogback
