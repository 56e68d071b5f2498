#include "render/map/things.h"

#include <fmt/format.h>

#include "render/polyline.h"

namespace hogback::cartography {
namespace {

using NameType = PlaceName::Type;

// In page units.
constexpr double kSummitReach = 6;   // how far a peak's name looks for its summit
constexpr double kLargestLake = 60;  // how far a lake is followed from a point on it

/// The longest part of the line that is inside `bounds`, as points a small step apart.
Line part_inside(const Line& line, const Rect& bounds, double step) {
  constexpr double kMostPoints = 1e5;
  const Polyline path(line);
  Line longest;
  Line part;
  for (const Point at : path.evenly(std::max(step, path.length() / kMostPoints))) {
    if (bounds.holds(at)) {
      part.push_back(at);
      continue;
    }
    if (part.size() > longest.size()) longest = part;
    part.clear();
  }
  return part.size() > longest.size() ? part : longest;
}

/// The highest sample near any of the points.
Point summit_near(const Draft& draft, const Line& points) {
  const Field& height = draft.terrain.height();
  const double reach = draft.units(kSummitReach);
  Point best = points.front();
  float highest = -kMaxHeight;
  for (const Point at : points) {
    const Point first = draft.sheet.sample_at(at - Point{reach, reach});
    const Point last = draft.sheet.sample_at(at + Point{reach, reach});
    for (auto y = static_cast<int>(std::ceil(first.y)); y <= last.y; ++y) {
      for (auto x = static_cast<int>(std::ceil(first.x)); x <= last.x; ++x) {
        if (!height.contains(x, y) || !(height(x, y) > highest)) continue;
        highest = height(x, y);
        best = draft.sheet.of_sample({static_cast<double>(x), static_cast<double>(y)});
      }
    }
  }
  return best;
}

void warn_of_nothing_near(Draft& draft, const NamedThing& thing, std::string_view kind) {
  draft.warnings.push_back(fmt::format("there is no {} within {:.0f} m of the name {} at [{:.0f}, {:.0f}]",
                                       kind,
                                       std::ceil(draft.units(kNamingReach) * draft.sheet.metres_per_pixel),
                                       value_text(thing.text), thing.place.x, thing.place.y));
}

/// Gives the thing the nearest of `lines` to follow, if one is within reach.
void follow_nearest(Draft& draft, NamedThing& thing, const std::vector<Line>& lines, std::string_view kind) {
  double least = draft.units(kNamingReach + 2);
  for (const Line& line : lines) {
    const Polyline path(line);
    const double gap = distance(thing.at, path.at(path.nearest(thing.at)));
    if (gap < least) std::tie(least, thing.line) = std::pair(gap, line);
  }
  thing.pinned = true;
  if (!thing.line.empty()) thing.line = part_inside(thing.line, draft.sheet.frame, draft.units(2));
  if (thing.line.empty()) warn_of_nothing_near(draft, thing, kind);
}

/// The rivers that the user drew, placed or named.
std::vector<Line> users_rivers(const Geography& land) {
  std::vector<Line> lines;
  for (const Course& course : land.rivers) {
    if (course.drawn_from < course.line.size()) lines.push_back(course.line);
  }
  return lines;
}

/// The bounds of the smallest lake whose bounds hold the point, or else the point itself.
Rect lake_round(const Draft& draft, Point at) {
  std::optional<Rect> found;
  for (const Line& ring : draft.land.lakes) {
    const Rect bounds = bounds_of_line(ring);
    if (bounds.grown(draft.units(3)).holds(at) && (!found || bounds.width() < found->width())) found = bounds;
  }
  const Rect near = rect_about(at, draft.units(kLargestLake), draft.units(kLargestLake));
  if (!found) return rect_about(at, 0, 0);
  return {std::max(found->left, near.left), std::max(found->top, near.top),
          std::min(found->right, near.right), std::min(found->bottom, near.bottom)};
}

void locate_thing(Draft& draft, NamedThing& thing, const PlaceName& name, const Line& shown) {
  const bool single = name.points.size() == 1;
  if (name.type == NameType::peak) {
    Line tops = draft.sheet.of_places(name.points);
    std::erase_if(tops, [&](Point at) { return !draft.sheet.frame.holds(at); });
    thing.at = summit_near(draft, tops.empty() ? shown : tops);
  } else if (name.closed) {
    thing.at = bounds_of_line(shown).middle();
  } else {
    thing.at = shown[shown.size() / 2];
    if (!single && !is_settlement(name.type)) thing.line = shown;
  }
  if (single && name.type == NameType::river) follow_nearest(draft, thing, users_rivers(draft.land), "river");
  if (single && name.type == NameType::road) follow_nearest(draft, thing, draft.land.roads, "road");
  thing.mark = name.type == NameType::lake ? lake_round(draft, thing.at) : rect_about(thing.at, 0, 0);
  const double reach = draft.units(kNamingReach);
  const bool dry_sea = name.type == NameType::sea && draft.land.offshore.at(thing.at) < -reach;
  const bool dry_lake =
      name.type == NameType::lake && !draft.land.lake.touches(Strip::of(thing.mark.grown(reach)));
  if (dry_sea || dry_lake) warn_of_nothing_near(draft, thing, dry_sea ? "sea" : "lake");
}

}  // namespace

void leave_out(Draft& draft, const NamedThing& thing, std::string_view why) {
  draft.warnings.push_back(fmt::format("the name {} at [{:.0f}, {:.0f}] is left out, as {}",
                                       value_text(thing.text), thing.place.x, thing.place.y, why));
}

void check_letters(Draft& draft, const std::string& text, const Font& font) {
  if (draft.tools.typesetter.measure(text, font).complete) return;
  draft.warnings.push_back(
      fmt::format("no installed font has every letter of {}, so map.png shows boxes for some; {}",
                  value_text(text), draft.tools.typesetter.remedy()));
}

void find_named_things(Draft& draft) {
  const Sheet& sheet = draft.sheet;
  for (const PlaceName& name : draft.terrain.scenery().labels) {
    if (name.points.empty()) continue;
    NamedThing thing{name.text, name.type, name.points[name.points.size() / 2], {}};
    Line line = sheet.of_places(name.points);
    if (name.closed) line.push_back(line.front());
    // A georeferenced map reaches half a cell beyond its last sample.
    const Line shown =
        part_inside(line, sheet.frame.grown(std::max(sheet.scale.x, sheet.scale.y) / 2), draft.units(2));
    if (shown.empty()) {
      leave_out(draft, thing, "it is off the map");
      continue;
    }
    locate_thing(draft, thing, name, shown);
    if ((is_settlement(name.type) || name.type == NameType::peak) && draft.taken.at(thing.at) > 0) {
      leave_out(draft, thing, "the key covers its place; choose another corner with --map-key");
      continue;
    }
    draft.things.push_back(std::move(thing));
  }
}

}  // namespace hogback::cartography
