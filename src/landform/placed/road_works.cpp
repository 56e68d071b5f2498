#include "landform/placed/road_works.h"

#include <fmt/format.h>

#include "core/math.h"
#include "filter/regions.h"
#include "landform/placed/road_line.h"
#include "landform/placed/road_profile.h"
#include "landform/placed/road_samples.h"
#include "landform/placed/road_surface.h"

namespace hogback {
namespace {

/// On cells wider than this many of its widths, a road is a chain of samples and no bench.
constexpr double kWidestBenchCell = 1.5;
/// Metres over which a change of grade is rounded.
constexpr double kVerticalCurve = 20;
/// The share of the grade that is used, so that heights rounded to floats keep it too.
constexpr double kBuiltGrade = 0.995;
constexpr double kHeldProfileWeight = 1000;
/// Metres by which protected ground may move, or two stretches that meet may differ, without a note.
constexpr double kNotedStep = 0.5;
/// A greater step would need a bridge.
constexpr double kRefusedStep = 2;

struct RoadPlan {
  double grade;   // as a share of the rule's
  double radius;  // the least, in cells
};
/// Wide cells cannot hold both legs of a tight hairpin, and lose the height that it gains. So a road with
/// more than this many metres of flaw is planned again, more gently.
constexpr double kAcceptedFlaw = 1.8;
constexpr std::array kRoadPlans{RoadPlan{1, 0}, RoadPlan{0.85, 0.5}, RoadPlan{0.65, 0.7}};

std::string road_place_text(Point at) { return fmt::format("[{:.0f}, {:.0f}]", at.x, at.y); }

bool fits_bench(const RoadSite& site, const RoadRules& rules) {
  return site.map.widest_cell() <= kWidestBenchCell * 2 * rules.half_width;
}

void check_road_points(const RoadSite& site, const RoadRules& rules, const Waypoints& points) {
  for (std::size_t k = 0; k < points.size(); ++k) {
    const Waypoint& point = points[k];
    const std::string name =
        fmt::format("the road's point {} at [{:g}, {:g}]", k + 1, point.at.x, point.at.y);
    const std::size_t sample = site.sample_at(point.at);
    if (!site.is_dry_land(sample))
      throw InputError(fmt::format("{} is in {}; move it onto dry land", name,
                                   is_void(site.ground[sample]) ? "a void" : "water"));
    const double ground = site.read(site.ground, point.at);
    if (point.value && std::abs(*point.value - ground) > rules.depth)
      throw InputError(
          fmt::format("{} has a height of {:g} m, but the ground there is at {:.1f} m; bring it nearer, or "
                      "raise `max_depth` from {:g}",
                      name, *point.value, ground, rules.depth));
  }
}

std::size_t road_leg_of(const Curve& line, std::size_t place) {
  return std::upper_bound(line.knots.begin() + 1, line.knots.end() - 1, place) - line.knots.begin() - 1;
}

/// For each point, another that is on the same ground but farther along the road than a bend could bring it.
std::vector<std::size_t> road_meetings(const Points& line, const RoadRules& rules) {
  const double step = line_length(line) / static_cast<double>(line.size() - 1);
  const double reach = std::max(2 * rules.half_width, step);
  return nearest_other_stretch(line, reach, static_cast<std::size_t>(std::min(4 * reach / step, 1e9)) + 1);
}

ProfilePoint road_profile_point(const RoadSite& site, const RoadRules& rules, const Points& line,
                                std::size_t n) {
  const Point at = line[n];
  const std::size_t sample = site.sample_at(at);
  const double ground = site.read(site.ground, at);
  ProfilePoint point{.ground = ground,
                     .weight = 1 + kHeldProfileWeight * site.held[sample],
                     .low = ground - rules.depth,
                     .high = ground + rules.depth};
  // Protected ground sets the height as soon as any of the road's width is on it.
  const Point ahead = line[std::min(n + 1, line.size() - 1)] - line[std::max<std::size_t>(n, 1) - 1];
  const Point aside = Point{-ahead.y, ahead.x} * (rules.half_width / std::max(distance({}, ahead), 1e-9));
  for (const double side : {-0.5, 0.5, -1.0, 1.0}) {
    const std::size_t edge = site.sample_at(at + aside * side);
    if (site.held[edge] < 1 || point.weight > kHeldProfileWeight || !site.is_dry_land(edge)) continue;
    point.ground = site.ground[edge];
    point.weight = 1 + kHeldProfileWeight;
  }
  if (n > 0) {
    // The inside of a bend is shorter than the middle, and must keep the grade too.
    const double bend = n + 1 < line.size() ? curvature_through(line[n - 1], at, line[n + 1]) : 0;
    const double half_width =
        std::max(rules.half_width, fits_bench(site, rules) ? site.map.widest_cell() / 2 : 0);
    point.rise = kBuiltGrade * rules.grade * distance(line[n - 1], at) * std::max(1 - half_width * bend, 0.0);
  }
  if (site.map.sea_level && ground > *site.map.sea_level)
    point.low = std::max(point.low, std::min(ground, *site.map.sea_level + kRoadFreeboard));
  // A diagonal stream gives a half midway between its samples.
  if (site.read(site.stream, at) >= 0.45F) {
    point.ford = site.read(site.spill, at);
    if (fits_bench(site, rules) && site.stream[sample] > 0)
      point.ford = std::min<double>(point.ford, site.spill[sample]);
  }
  return point;
}

Profile road_profile(const RoadSite& site, const RoadRules& rules, const Curve& line, const Waypoints& points,
                     const std::vector<std::size_t>& meetings) {
  Profile profile;
  for (std::size_t n = 0; n < line.points.size(); ++n) {
    if (!site.is_dry_land(site.sample_at(line.points[n])) &&
        (fits_bench(site, rules) || is_void(site.read(site.ground, line.points[n]))))
      throw InputError(fmt::format(
          "{}: it has no room to turn beside the water or the void at {}; lower `min_radius`, or add a "
          "point that leads it round",
          no_way_text(points, road_leg_of(line, n)), road_place_text(line.points[n])));
    profile.push_back(road_profile_point(site, rules, line.points, n));
    if (meetings[n] != n) profile[n].weight += kHeldProfileWeight;  // both keep to the ground, and so meet
  }
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (!points[k].value && k > 0 && k + 1 < points.size()) continue;
    ProfilePoint& knot = profile[line.knots[k]];
    knot.ground = knot.low = knot.high = points[k].value.value_or(site.read(site.ground, points[k].at));
    knot.weight = kPinnedWeight;
  }
  return profile;
}

/// Banks leave water and protected ground alone, and do not spill into a placed river.
void spare_held_ground(const RoadSite& site, const Field& on_road, Field& height) {
  for_cells(height.cells(), [&](std::size_t i) {
    if (on_road[i] > 0 && site.is_dry_land(i)) return;
    height[i] = math::mix(height[i], site.ground[i], site.is_dry_land(i) ? site.held[i] : 1);
    if (site.stream[i] == RoadSite::kPlacedRiver) height[i] = std::min(height[i], site.ground[i]);
  });
}

/// Raises the stations where a dip in the road was silted up, so that it is not dug again on a finer grid.
void follow_road_silt(const RoadSite& site, const Field& laid, Profile profile, RoadWorks& works) {
  std::vector<Station>& line = works.road.line;
  for (std::size_t n = 0; n < line.size(); ++n) {
    const std::size_t i = site.sample_at(line[n].at);
    const float silt = works.height[i] - laid[i];
    profile[n].ground =
        line[n].height + (silt > 0 ? std::clamp(works.height[i] - line[n].height, 0.0F, silt) : 0);
    profile[n].ford = ProfilePoint::kUnbounded;
  }
  const std::vector<double> heights = fit_profile(std::move(profile), 0).heights;
  for (std::size_t n = 0; n < line.size(); ++n) line[n].height = static_cast<float>(heights[n]);
}

void note_road_conflicts(const RoadSite& site, const Curve& curve, const Waypoints& points,
                         const std::vector<std::size_t>& meetings, RoadWorks& works) {
  const std::vector<Station>& line = works.road.line;
  std::pair<double, std::size_t> step{kNotedStep, 0};
  for (std::size_t n = 0; n < line.size(); ++n) {
    const Station& other = line[meetings[n]];
    const double apart =
        std::abs(line[n].height - other.height) - works.road.max_grade * distance(line[n].at, other.at);
    if (apart > step.first) step = {apart, std::max(n, meetings[n])};
  }
  if (step.first > kNotedStep) {
    const std::string meeting =
        fmt::format("meets itself at {} with a step of {:.1f} m; move a point, or raise `reach`",
                    road_place_text(line[step.second].at), step.first);
    if (step.first > kRefusedStep)
      throw InputError(
          fmt::format("{}: the best line {}", no_way_text(points, road_leg_of(curve, step.second)), meeting));
    works.notes.push_back("the road " + meeting);
    works.flaw += kAcceptedFlaw + step.first;
  }
  std::pair<double, Point> moved{kNotedStep, {}};
  for (const Station& station : line) {
    const std::size_t i = site.sample_at(station.at);
    const double change = std::abs(works.height[i] - site.ground[i]);
    if (site.held[i] >= 1 && change > moved.first) moved = {change, station.at};
  }
  if (moved.first > kNotedStep)
    works.notes.push_back(fmt::format("to keep its grade, the road moves protected ground at {} by {:.1f} m",
                                      road_place_text(moved.second), moved.first));
}

void judge_road_samples(const RoadSite& site, const RoadRules& rules, RoadWorks& works) {
  std::vector<std::pair<float, std::size_t>> depths;
  for (const std::size_t i :
       marked_cells(mark_cells(site.window.size, [&](std::size_t n) { return works.on_road[n] > 0; }))) {
    if (site.is_dry_land(i)) depths.emplace_back(std::abs(works.height[i] - site.ground[i]), i);
  }
  if (depths.empty()) return;
  std::sort(depths.begin(), depths.end());
  works.flaw += depths[depths.size() / 2].first;
  if (fits_bench(site, rules) || depths.back().first <= rules.depth) return;
  works.flaw += depths.back().first / rules.depth - 1;
  works.notes.push_back(
      fmt::format("on cells as wide as these, the road must move the land at {} by {:.0f} m, which is more "
                  "than `max_depth`",
                  road_place_text(site.place_of(depths.back().second)), depths.back().first));
}

/// Volumes are those of the road at its true width, from its cross-sections, so they do not follow the cell
/// size.
void count_road_works(const RoadRules& rules, const Profile& profile, RoadWorks& works) {
  const std::vector<Station>& line = works.road.line;
  std::array<double, 2> volumes{};
  std::vector<double> depths;
  double length = 0;
  double steepest = 0;
  for (std::size_t n = 1; n < line.size(); ++n) {
    const double run = distance(line[n - 1].at, line[n].at);
    const double depth = std::abs(line[n].height - profile[n].ground);
    volumes[line[n].height > profile[n].ground ? 1 : 0] +=
        run * depth * (2 * rules.half_width + depth / rules.bank_slope);
    depths.push_back(depth);
    length += run;
    if (run > 0) steepest = std::max(steepest, std::abs(line[n].height - line[n - 1].height) / run);
  }
  std::sort(depths.begin(), depths.end());
  works.counts = {{"length_m", length},
                  {"steepest_degrees", math::atan_degrees(steepest)},
                  {"cut_m3", volumes[0]},
                  {"fill_m3", volumes[1]},
                  {"median_depth_m", depths[depths.size() / 2]},
                  {"greatest_depth_m", depths.back()}};
}

RoadWorks build_road_along(const RoadSite& site, const RoadRules& rules, const Curve& line,
                           const Waypoints& points) {
  const std::vector<std::size_t> meetings = road_meetings(line.points, rules);
  const Profile profile = road_profile(site, rules, line, points, meetings);
  const double step = line_length(line.points) / static_cast<double>(profile.size());
  const FittedProfile fitted = fit_profile(profile, static_cast<int>(std::min(kVerticalCurve / step, 1e6)));
  if (fitted.misfit > kRoadTolerance)
    throw InputError(fmt::format(
        "{}: the best line is {:.2f} m out of its grade near {}; raise `max_depth`, `max_slope` or `reach`",
        no_way_text(points, road_leg_of(line, fitted.misfit_at)), fitted.misfit,
        road_place_text(line.points[fitted.misfit_at])));

  RoadWorks works{.road = {.kind = Feature::Kind::road,
                           .id = {},
                           .line = {},
                           .bank_slope = static_cast<float>(rules.bank_slope),
                           .max_grade = static_cast<float>(rules.grade)},
                  .height = site.ground,
                  .on_road = Field(site.window.size, 0.0F)};
  for (std::size_t n = 0; n < profile.size(); ++n)
    works.road.line.push_back(
        {line.points[n], static_cast<float>(fitted.heights[n]), static_cast<float>(rules.half_width)});
  if (fits_bench(site, rules)) {
    lay_road(works.road, MapFrame::of(site.map), site.window, works.height, works.on_road);
    spare_held_ground(site, works.on_road, works.height);
  } else {
    Field touched(site.window.size, 0.0F);
    lay_road_unwidened(works.road, MapFrame::of(site.map), site.window, works.height, touched);
    spare_held_ground(site, works.on_road, works.height);
    RoadRules built = rules;
    built.grade *= kBuiltGrade;
    if (!lay_road_samples(site, built, works.road.line, line.knots, points, works.height, works.on_road))
      works.notes.emplace_back(
          "these cells are too wide to show the road's hairpins, so they miss a height that it was given");
  }

  Points fixed;
  for (const Waypoint& point : points) {
    if (point.value) fixed.push_back(point.at);
  }
  const Field laid = works.height;
  const RoadSilt silting = silt_up_ponds(site, works.on_road, fixed, works.height);
  if (silting.pond)
    works.notes.push_back(
        fmt::format("water will stand by the road at {}, where a given height, protected ground or the end "
                    "of `reach` leaves it no way out",
                    road_place_text(*silting.pond)));
  if (fits_bench(site, rules)) follow_road_silt(site, laid, profile, works);
  note_road_conflicts(site, line, points, meetings, works);
  count_road_works(rules, profile, works);
  works.counts.emplace_back("silt_m3", silting.volume);
  works.dammed = silting.dammed;
  judge_road_samples(site, rules, works);
  return works;
}

}  // namespace

RoadWorks build_road(RoadSite& site, const RoadRules& rules, const Waypoints& points,
                     const Progress& progress) {
  check_road_points(site, rules, points);
  std::optional<RoadWorks> best;
  std::string refusal;
  for (const RoadPlan& plan : kRoadPlans) {
    progress.report(static_cast<double>(&plan - kRoadPlans.data()) / kRoadPlans.size());
    RoadRules planned = rules;
    planned.grade *= plan.grade;
    planned.radius = std::max(rules.radius, plan.radius * site.map.widest_cell());
    bool found = false;
    try {
      const RoadCourse course = find_road_course(site, planned, points);
      found = true;
      const Curve line = ease_road_line(site, planned, course, points);
      RoadWorks works = build_road_along(site, rules, line, points);
      if (!works.dammed.empty()) {
        for (const std::size_t sample : works.dammed)
          site.add_stream(sample, 2 * (bank_reach(rules.half_width) + site.map.widest_cell()));
        works = build_road_along(site, rules, line, points);
      }
      if (!best || works.flaw < best->flaw) best = std::move(works);
    } catch (const InputError& error) {
      if (refusal.empty()) refusal = error.what();
    }
    // The later plans are stricter, so they would find no course either.
    if (!found || (best && best->flaw < kAcceptedFlaw)) break;
  }
  if (!best) throw InputError(refusal);
  return std::move(*best);
}

}  // namespace hogback
