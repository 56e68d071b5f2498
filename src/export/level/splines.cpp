#include "export/level/splines.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/math.h"
#include "core/text.h"

namespace hogback {
namespace {

using SplineJson = nlohmann::ordered_json;

constexpr int kSplinesFormat = 1;

/// How closely a spline follows its line. A grid's own heights along a bed waver by a share of a cell, and
/// following that would only add points.
struct SplineTolerances {
  static constexpr double kAcrossWidths = 0.1;
  static constexpr double kAcrossCells = 0.1;
  /// A shore or a natural river is traced from samples, and is itself no truer than these.
  static constexpr double kTracedCells = 0.4;
  static constexpr double kTracedUpCells = 0.12;
  /// The ground is looked at this often, so that the folds within a cell are seen.
  static constexpr double kStepCells = 0.2;
  static constexpr double kUpMetres = 0.1;
  static constexpr double kUpCells = 0.05;
};

/// The course's points with more between them, and without repeats.
std::vector<CoursePoint> close_points(const LevelCourse& course, double step) {
  std::vector<CoursePoint> points{course.points.front()};
  for (const CoursePoint& to : course.points) {
    const CoursePoint from = points.back();
    const int steps =
        static_cast<int>(std::clamp(std::ceil(distance(from.at, to.at) / step - 1e-3), 0.0, 1e3));
    for (int n = 1; n <= steps; ++n) {
      const float share = static_cast<float>(n) / static_cast<float>(steps);
      points.push_back({between(from.at, to.at, share), math::mix(from.width, to.width, share),
                        math::mix(from.depth, to.depth, share)});
    }
  }
  return points;
}

/// To a ten-thousandth of the unit, which keeps the files short.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

SplineJson vector_json(const std::array<double, 3>& v) {
  return {{"x", rounded(v[0])}, {"y", rounded(v[1])}, {"z", rounded(v[2])}};
}

SplineJson point_json(const SplinePoint& point, const EngineSpace& space) {
  return {{"position", vector_json(space.place(point.at))},
          {"before", vector_json(space.place(point.before))},
          {"after", vector_json(space.place(point.after))},
          {"width", rounded(point.width * space.per_metre)},
          {"depth", rounded((point.level - point.at.up) * space.per_metre)},
          {"level", rounded(point.level * space.per_metre)}};
}

/// A quoted field. A spreadsheet would run one that starts as a formula does, so that gets an apostrophe
/// first.
std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool formula =
      first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  std::string field = formula ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

void add_csv_rows(std::string& csv, const SplineJson& spline) {
  for (const SplineJson& point : spline["points"]) {
    const SplineJson& at = point["position"];
    csv += fmt::format("{},{},{}", spline["id"].get<std::string>(),
                       csv_text(spline["name"].get<std::string>()), spline["kind"].get<std::string>());
    for (const SplineJson* number :
         {&at["x"], &at["y"], &at["z"], &point["width"], &point["depth"], &point["level"]})
      (csv += ',') += number->dump();
    csv += '\n';
  }
}

SplineJson places_json(const Terrain& terrain, const EngineSpace& space) {
  SplineJson places = SplineJson::array();
  for (const PlaceName& name : terrain.scenery().labels) {
    if (!is_on_land(terrain, anchor_of(name))) continue;
    places.push_back({{"name", name.text},
                      {"kind", name.type_name()},
                      {"position", vector_json(space.place(space.footing(anchor_of(name))))}});
  }
  return places;
}

}  // namespace

std::vector<SplinePoint> spline_of(const LevelCourse& course, const Footing& footing, double cell) {
  using Tolerances = SplineTolerances;
  const bool lake = course.kind == LevelCourse::Kind::lake;
  const std::vector<CoursePoint> points = close_points(course, Tolerances::kStepCells * cell);
  const auto height = [&](std::size_t n, Position offset) {
    return lake ? course.level : footing(points[n].at + Point{offset.east, offset.south}).up;
  };
  std::vector<SplinePoint> line;
  double widths = 0;
  for (const CoursePoint& point : points) {
    Position at = footing(point.at);
    if (lake) at.up = course.level;
    line.push_back({at, point.width, at.up + point.depth});
    widths += point.width;
  }
  const double across =
      std::max(Tolerances::kAcrossWidths * widths / static_cast<double>(line.size()),
               (course.placed ? Tolerances::kAcrossCells : Tolerances::kTracedCells) * cell);
  const double up =
      Tolerances::kUpMetres + (course.placed ? Tolerances::kUpCells : Tolerances::kTracedUpCells) * cell;
  std::vector<SplinePoint> spline = fit_spline(line, {across, up}, height);
  // Water backs up behind any rise in its bed, so its level never climbs downstream.
  for (std::size_t n = spline.size(); course.kind == LevelCourse::Kind::river && n-- > 1;)
    spline[n - 1].level = std::max(spline[n - 1].level, spline[n].level);
  return spline;
}

void write_splines(ExportJob& job, const EngineSpace& space) {
  const Terrain& terrain = job.piece != nullptr ? job.piece->whole->overview : job.land.original();
  SplineJson splines = SplineJson::array();
  std::string csv = "id,name,kind,x,y,z,width,depth,level\n";
  std::array<int, 3> counts{};
  const std::vector<LevelCourse> courses =
      job.piece != nullptr ? job.piece->whole->courses : find_courses(job.land);
  for (const LevelCourse& course : courses) {
    job.progress.report(static_cast<double>(&course - courses.data()) / static_cast<double>(courses.size()));
    const Grid& traced_on = course.kind == LevelCourse::Kind::lake ? terrain.grid() : job.grid();
    SplineJson points = SplineJson::array();
    for (const SplinePoint& point : spline_of(course, space.footing, traced_on.widest_cell()))
      points.push_back(point_json(point, space));
    if (points.empty()) continue;
    splines.push_back({{"id", course.id},
                       {"name", course.name},
                       {"kind", kind_name(course.kind)},
                       {"placed", course.placed},
                       {"closed", course.kind == LevelCourse::Kind::lake},
                       {"points", points}});
    add_csv_rows(csv, splines.back());
    ++counts.at(static_cast<std::size_t>(course.kind));
  }
  const SplineJson json{{"hogback", HOGBACK_VERSION}, {"format", kSplinesFormat},
                        {"unit", space.unit},         {"axes", space.axes_in_words()},
                        {"splines", splines},         {"places", places_json(terrain, space)}};
  job.file("splines.json").write(json.dump() + "\n");
  job.file("splines.csv").write(csv);
  job.field("splines.json, .csv", fmt::format("roads: {}, rivers: {}, lakes: {}, named places: {}", counts[0],
                                              counts[1], counts[2], json["places"].size()));
}

}  // namespace hogback
