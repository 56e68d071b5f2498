#include "landform/map_reading/sea_areas.h"

#include <fmt/format.h>

#include "core/error.h"
#include "landform/map_reading/lettering.h"

namespace hogback {
namespace {

/// Differences of colour are distances in sRGB, and shares are of the picture unless stated. The values were
/// chosen by eye.
struct SeaFinding {
  /// Colours are one paint within the first, and clearly two beyond the second.
  static constexpr float kSamePaint = 0.06F;
  static constexpr float kOtherPaint = 0.12F;
  /// A named colour may be this far from the paint that is meant.
  static constexpr float kNamedColour = 0.25F;
  /// An area is broad, as a country is, above this.
  static constexpr double kBroad = 0.01;
  /// One below this may be a symbol or a blot, and is no evidence.
  static constexpr double kSpeck = 0.001;
  /// The least share of the edge for a sea, for a sea that only an outline shows, and for one that no river
  /// confirms or that overrules blue paint.
  static constexpr double kSomeEdge = 0.1;
  static constexpr double kWholeEdge = 0.75;
  static constexpr double kMostEdge = 0.5;
  /// A sea leaves at least this much land.
  static constexpr double kLeastLand = 0.03;
  /// Rivers lie in an area if it has this share of all their pixels, and of the picture's width in pixels.
  static constexpr double kRiverShare = 0.4;
  static constexpr double kLeastRiver = 0.05;
  /// Shallows hold this share of the deep sea's border.
  static constexpr double kShallowsShare = 0.7;
  /// A sea is cut into cells if it is in this many broad pieces.
  static constexpr int kCells = 6;
  /// A lake in an outline is at most this share of its island.
  static constexpr double kLakeShare = 0.2;
};

/// The share of an area's border where `test(neighbour, border)` holds.
template <class Test>
double border_share(const PaintAreas& map, const PaintArea& area, const Test& test) {
  double all = 0;
  double passed = 0;
  for (const auto& [other, border] : area.borders) {
    all += border.length;
    passed += test(map.areas[other], border) ? border.length : 0;
  }
  return passed / std::max(all, 1.0);
}

/// The area that passes a test and holds the most of the edge, if that is more than `least`.
template <class Test>
std::optional<std::uint32_t> outermost_area(const PaintAreas& map, const Test& test,
                                            double least = SeaFinding::kSomeEdge) {
  std::optional<std::uint32_t> best;
  for (std::uint32_t n = 0; n < map.areas.size(); ++n) {
    if (map.areas[n].edge_share > (best ? map.areas[*best].edge_share : least) && test(n)) best = n;
  }
  return best;
}

/// Whether the coast has several bright paints, as on a map of countries.
bool has_countries(const PaintAreas& map, const PaintArea& sea) {
  std::vector<Vec3> paints;
  bool bright = false;
  for (const auto& border : sea.borders) {
    const PaintArea& area = map.areas[border.first];
    if (area.share < SeaFinding::kBroad || area.hue() == Hue::blue) continue;
    if (area.hue() == Hue::pink) return true;
    bright = bright || area.hue() == Hue::green;
    if (std::none_of(paints.begin(), paints.end(),
                     [&](Vec3 paint) { return length(paint - area.colour) < SeaFinding::kOtherPaint; }))
      paints.push_back(area.colour);
  }
  return bright && paints.size() >= 3;
}

bool lies_in_shallows(const PaintAreas& map, const PaintArea& sea) {
  return sea.hue() == Hue::blue && border_share(map, sea, [&](const PaintArea& other, AreaBorder) {
                                     return other.hue() == Hue::blue && other.borders.size() > 1 &&
                                            !is_same_paint(other.colour, sea.colour);
                                   }) > SeaFinding::kShallowsShare;
}

/// Looks for a country that is another blue than the sea.
SeaGuess guess_beside_blue(const PaintAreas& map, std::uint32_t index) {
  const PaintArea& sea = map.areas[index];
  SeaGuess guess;
  if (lies_in_shallows(map, sea)) return guess;
  const bool countries = has_countries(map, sea);
  for (std::uint32_t n = 0; n < map.areas.size(); ++n) {
    const PaintArea& area = map.areas[n];
    if (area.hue() != Hue::blue || area.share < SeaFinding::kBroad ||
        length(area.colour - sea.colour) < SeaFinding::kOtherPaint)
      continue;
    const auto coast = sea.borders.find(n);
    if (countries || (coast != sea.borders.end() && coast->second.outlined())) return {.sea = index};
    guess.doubtful = n;
  }
  return guess;
}

/// A flag for each area: whether much of the length of the long lines lies well inside it.
std::vector<bool> areas_with_rivers(const PaintAreas& map, const Marks& lines) {
  const Size size = lines.size();
  const Field inside =
      proximity(mark_cells(size, [&](std::size_t i) {
        return touches(size, i, [&](std::size_t next) { return map.labels[next] != map.labels[i]; });
      })).distance;
  const auto clear = static_cast<float>(line_radius(size));
  std::vector<double> pixels(map.areas.size());
  double all = 0;
  for (const Region& line :
       find_regions(mark_cells(size, [&](std::size_t i) { return lines[i] != 0 && inside[i] > clear; }))) {
    if (box_round(line, size).longer_side() < SeaFinding::kLeastRiver * size.longer_side()) continue;
    if (looks_like_writing(line, lines)) continue;
    for (const std::size_t cell : line) ++pixels[map.labels[cell]];
    all += static_cast<double>(line.size());
  }
  std::vector<bool> flags(pixels.size());
  for (std::size_t n = 0; n < flags.size(); ++n) flags[n] = pixels[n] > SeaFinding::kRiverShare * all;
  return flags;
}

/// Whether the area is one of many cells, which a curved graticule has cut out of a painted sea.
bool is_cut_into_cells(const PaintAreas& map, const PaintArea& sea) {
  int pieces = 0;
  double like = 0;
  for (const PaintArea& area : map.areas) {
    if (!is_same_paint(area.colour, sea.colour)) continue;
    like += area.share;
    pieces += area.share > SeaFinding::kBroad / 2 ? 1 : 0;
  }
  return pieces >= SeaFinding::kCells && 3 * sea.share < like && 1 - like > SeaFinding::kLeastLand;
}

/// Whether an area that no water adjoins is a lake, or another sea.
bool is_separate_water(const PaintAreas& map, const PaintArea& area, const PaintArea& sea) {
  if (!is_same_paint(area.colour, sea.colour)) {
    const bool country = area.share > SeaFinding::kBroad && has_countries(map, sea);
    return area.hue() == Hue::clear || (area.hue() == Hue::blue && !country);
  }
  const auto like = [&](const PaintArea& other, AreaBorder) {
    return is_same_paint(other.colour, sea.colour);
  };
  if (border_share(map, sea, like) > 0.5) {  // the coast is only an outline
    return area.edge_share == 0 && border_share(map, area, [&](const PaintArea& other, AreaBorder border) {
                                     return border.outlined() && like(other, border) &&
                                            area.share < SeaFinding::kLakeShare * other.share;
                                   }) == 1;
  }
  // White or grey that is ringed by a paint which nowhere meets the sea is a peak.
  return area.edge_share > 0 || sea.hue() != Hue::plain ||
         border_share(map, area, [&](const PaintArea& other, AreaBorder) {
           return other.hue() != Hue::plain || border_share(map, other, like) > 0.5;
         }) > 0.5;
}

}  // namespace

bool is_same_paint(Vec3 a, Vec3 b) { return length(a - b) < SeaFinding::kSamePaint; }

AreaList areas_of_colour(const PaintAreas& map, Vec3 colour) {
  const auto miss = [&](const PaintArea& area) {
    return length(area.colour - colour) + (area.share < SeaFinding::kBroad ? SeaFinding::kSamePaint : 0);
  };
  const Vec3 paint = std::min_element(map.areas.begin(), map.areas.end(), [&](const auto& a, const auto& b) {
                       return miss(a) < miss(b);
                     })->colour;
  if (length(paint - colour) > SeaFinding::kNamedColour) {
    const auto byte = [](float channel) { return std::lround(255 * std::min(channel, 1.0F)); };
    throw InputError(fmt::format(
        "no part of the map has the colour of `sea_colour`; the nearest is \"#{:02x}{:02x}{:02x}\"",
        byte(paint.x), byte(paint.y), byte(paint.z)));
  }
  const auto like = [&](std::uint32_t n) { return is_same_paint(map.areas[n].colour, paint); };
  // An outline may part land of the same colour from the sea, so the other pieces are left to water_areas.
  if (const auto outermost = outermost_area(map, like)) return {*outermost};
  AreaList all;
  for (std::uint32_t n = 0; n < map.areas.size(); ++n) {
    if (like(n)) all.push_back(n);
  }
  return all;
}

SeaGuess guess_sea(const PaintAreas& map, const Marks& blue_lines) {
  const auto share_of = [&](Hue hue, double PaintArea::*measure) {
    double sum = 0;
    for (const PaintArea& area : map.areas)
      sum += area.hue() == hue && area.share > SeaFinding::kSpeck ? area.*measure : 0;
    return sum;
  };
  const auto blue_sea = outermost_area(map, [&](std::uint32_t n) { return map.areas[n].hue() == Hue::blue; });
  if (blue_sea && share_of(Hue::blue, &PaintArea::edge_share) > SeaFinding::kMostEdge)
    return guess_beside_blue(map, *blue_sea);
  const double clear = share_of(Hue::clear, &PaintArea::share);
  const bool ink_on_clear = clear > 1 - SeaFinding::kLeastLand;
  if ((clear > 0 && !ink_on_clear) || share_of(Hue::black, &PaintArea::edge_share) > 0) return {};

  std::vector<bool> rivers = areas_with_rivers(map, blue_lines);
  const bool blue_rivers = std::find(rivers.begin(), rivers.end(), true) != rivers.end();
  if (!blue_rivers) rivers = areas_with_rivers(map, map.ink);
  auto found = outermost_area(
      map,
      [&](std::uint32_t n) {
        return (map.areas[n].hue() == Hue::plain || map.areas[n].hue() == Hue::clear) &&
               (!rivers[n] || (!blue_rivers && has_countries(map, map.areas[n])));
      },
      0);
  // What is left of a graticule may cut a sea into pieces, so they are counted together.
  double edge_share = 0;
  const std::vector<bool> water = found ? water_areas(map, {*found}) : std::vector<bool>();
  for (std::size_t n = 0; n < water.size(); ++n)
    edge_share += water[n] && map.areas[n].hue() == map.areas[*found].hue() ? map.areas[n].edge_share : 0;
  if (edge_share <= SeaFinding::kSomeEdge) found.reset();
  if (!found && blue_sea) return guess_beside_blue(map, *blue_sea);
  // Lines in black may be routes or borders, so they do not prove that an area is land.
  if (!found)
    return {.doubtful = outermost_area(map, [&](std::uint32_t n) {
              return !blue_rivers && map.areas[n].hue() != Hue::green && map.areas[n].hue() != Hue::blue;
            })};
  const PaintArea& sea = map.areas[*found];
  if (1 - sea.share < SeaFinding::kLeastLand) return {};
  const auto borders_on = [&](Hue hue) {
    return border_share(map, sea, [&](const PaintArea& other, AreaBorder) {
      return other.hue() == hue && other.share > SeaFinding::kSpeck;
    });
  };
  // Blue or black beside the area is its own lake or sea, unless it is one country among several.
  if (blue_sea || borders_on(Hue::blue) > 0 || borders_on(Hue::black) > 0) {
    if (has_countries(map, sea) && edge_share > SeaFinding::kMostEdge) return {.sea = found};
    if (has_countries(map, sea)) return {.doubtful = found};
    if (blue_sea) return guess_beside_blue(map, *blue_sea);
    return {.doubtful = borders_on(Hue::green) > 0 ? found : std::nullopt};
  }
  const bool outline = border_share(map, sea, [&](const PaintArea& other, AreaBorder) {
                         return is_same_paint(other.colour, sea.colour);
                       }) > 0.5;
  const bool confirmed = std::find(rivers.begin(), rivers.end(), true) != rivers.end();
  // Beside green, a paint darker than mid-grey is more likely a range that runs off the edge.
  const bool range = borders_on(Hue::green) > 0.5 && luma_of(sea.colour) < 0.6F;
  const double needed = outline && !confirmed ? SeaFinding::kWholeEdge
                        : range || !confirmed ? SeaFinding::kMostEdge
                                              : SeaFinding::kSomeEdge;
  if (edge_share > needed) return {.sea = found};
  return {.doubtful = found};
}

std::vector<bool> water_areas(const PaintAreas& map, const AreaList& sea) {
  std::vector<bool> water(map.areas.size());
  std::vector<bool> coastal(map.areas.size());
  for (const std::uint32_t seed : sea) {
    if (water[seed]) continue;
    water[seed] = true;
    const bool cells = is_cut_into_cells(map, map.areas[seed]);
    for (AreaList open{seed}; !open.empty();) {
      const PaintArea& area = map.areas[open.back()];
      open.pop_back();
      const bool shallows = lies_in_shallows(map, area);
      for (const auto& [n, border] : area.borders) {
        const PaintArea& other = map.areas[n];
        const bool like = is_same_paint(other.colour, area.colour);
        // A blue country on the coast is broad, and a blue creek is not.
        const bool blue = other.hue() == Hue::blue && !like &&
                          (shallows || (!border.outlined() && other.share < SeaFinding::kBroad / 2));
        // Lines that cross on a blue sea enclose scraps of it, which are no islands.
        const bool small = other.share < SeaFinding::kBroad / 2 && area.hue() == Hue::blue;
        coastal[n] = true;
        if (water[n] || !(blue || (like && (cells || small || !border.outlined())))) continue;
        water[n] = true;
        open.push_back(n);
      }
    }
  }
  for (std::uint32_t n = 0; n < map.areas.size(); ++n) {
    check_cancelled();
    if (water[n] || coastal[n]) continue;
    water[n] = std::any_of(sea.begin(), sea.end(), [&](std::uint32_t seed) {
      return is_separate_water(map, map.areas[n], map.areas[seed]);
    });
  }
  return water;
}

}  // namespace hogback
