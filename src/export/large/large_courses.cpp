#include "export/large/large_courses.h"

#include <queue>
#include <set>

#include "core/text.h"
#include "export/level/main_rivers.h"

namespace hogback {
namespace {

/// Lengths in cells of the overview, and the most that each may be in the land's own.
struct Corridor {
  /// A stretch is traced from this far upstream, of which the lower two thirds are kept. By then the line has
  /// reached the bed, wherever it started.
  static constexpr int kStretch = 24;
  static constexpr double kLongestStretch = 768;
  static constexpr int kLeastStretch = 3;
  /// The bed may wind this far from the overview's line.
  static constexpr double kMargin = 8;
  static constexpr double kWidestMargin = 384;
  /// A way that runs along the rim of its window is looked for again with this many times the margin.
  static constexpr int kSecondTry = 3;
  /// Each end is the lowest sample within this distance.
  static constexpr double kSearch = 1.5;
};

struct Cell {
  int x;
  int y;

  bool operator<(const Cell& other) const { return std::tie(x, y) < std::tie(other.x, other.y); }
};

Cell lowest_near(const Field& height, Cell middle, int reach) {
  const Window near = Window{middle.x, middle.y, {1, 1}}.grown(reach, height.size());
  Cell best = middle;
  for (int y = near.y; y < near.end_y(); ++y) {
    for (int x = near.x; x < near.end_x(); ++x) {
      if (height(x, y) < height(best.x, best.y)) best = {x, y};
    }
  }
  return best;
}

/// The way that water takes from `source` if `outlet` is its only way out. The land is flooded from there,
/// lowest sample first (Metz, Mitasova and Harmon 2011).
std::vector<Cell> way_down(const Field& height, Cell source, Cell outlet) {
  Raster<int> receiver(height.size(), -1);
  const auto index = [&](Cell cell) { return static_cast<int>(height.index(cell.x, cell.y)); };
  const auto cell_at = [&](int i) { return Cell{i % height.width(), i / height.width()}; };
  // Among equals the earlier goes first, which keeps the way straight over level water.
  using Entry = std::tuple<float, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  int reached = 0;
  open.emplace(0, reached++, index(outlet));
  receiver[index(outlet)] = index(outlet);
  while (receiver[index(source)] < 0) {
    const int from = std::get<2>(open.top());
    open.pop();
    const Cell cell = cell_at(from);
    const Window near = Window{cell.x, cell.y, {1, 1}}.grown(1, height.size());
    for (int y = near.y; y < near.end_y(); ++y) {
      for (int x = near.x; x < near.end_x(); ++x) {
        if (receiver(x, y) >= 0) continue;
        receiver(x, y) = from;
        open.emplace(is_void(height(x, y)) ? kMaxHeight : height(x, y), reached++, index({x, y}));
      }
    }
  }
  std::vector<Cell> way{source};
  for (int i = index(source); receiver[i] != i; i = receiver[i]) way.push_back(cell_at(receiver[i]));
  return way;
}

class BedTracer {
 public:
  /// `scale` is the width of the overview's cells, in the land's own.
  BedTracer(const LargeLand& land, double scale)
      : land_(land),
        frame_(MapFrame::of(land.grid)),
        stretch_(std::clamp(static_cast<int>(Corridor::kLongestStretch / scale), Corridor::kLeastStretch,
                            Corridor::kStretch)),
        margin_(static_cast<int>(std::min(Corridor::kMargin * scale, Corridor::kWidestMargin))),
        search_(static_cast<int>(std::min(Corridor::kSearch * scale, Corridor::kWidestMargin))) {
    for (const std::string_view name : {kRiverBed, kRiverDepth, kOutcrop, kTalus}) {
      if (is_among(name, land.layers)) layers_.emplace_back(name);
    }
  }

  /// It works upstream, so that each stretch ends where the one below it starts. The river starts lower than
  /// the overview's where the land above drains another way, and it ends at the first river that was traced
  /// before it.
  std::vector<CoursePoint> traced(const std::vector<CoursePoint>& coarse, const Progress& progress) {
    std::vector<CoursePoint> river;
    std::optional<Cell> outlet;
    for (int last = static_cast<int>(coarse.size()) - 1; last > 0;) {
      progress.report(1 - last / static_cast<double>(coarse.size()));
      const int first = std::max(last - stretch_, 0);
      const int next = first == 0 ? 0 : last - 2 * stretch_ / 3;
      const std::span part(coarse.begin() + first, coarse.begin() + last + 1);
      const std::optional<Point> start = first == 0 ? std::nullopt : std::optional(coarse[next].at);
      std::vector<CoursePoint> line = stretch(part, start, margin_, outlet);
      if (line.empty()) line = stretch(part, start, Corridor::kSecondTry * margin_, outlet);
      if (line.empty() && !river.empty()) break;
      for (std::size_t n = line.size() - (river.empty() ? 0 : 1); n-- > 0;) river.push_back(line[n]);
      last = next;
    }
    std::ranges::reverse(river);
    const auto meeting = std::ranges::find_if(
        river, [&](const CoursePoint& point) { return taken_.contains(cell_of(point.at)); });
    if (meeting != river.end()) river.erase(meeting + 1, river.end());
    for (const CoursePoint& point : river) {
      // Two diagonal lines can cross between samples.
      const auto [x, y] = cell_of(point.at);
      taken_.insert({{x, y}, {x + 1, y}, {x, y + 1}});
    }
    return with_even_sizes(std::move(river));
  }

 private:
  [[nodiscard]] Cell cell_of(Point at) const {
    return {static_cast<int>(std::lround(frame_.column(at))), static_cast<int>(std::lround(frame_.row(at)))};
  }

  [[nodiscard]] Window window_over(std::span<const CoursePoint> coarse, const std::optional<Cell>& outlet,
                                   int margin) const {
    Cell low = outlet.value_or(cell_of(coarse.back().at));
    Cell high = low;
    for (const CoursePoint& point : coarse) {
      const Cell cell = cell_of(point.at);
      low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
      high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
    }
    return Window{low.x, low.y, {high.x - low.x + 1, high.y - low.y + 1}}.grown(margin, land_.grid.size);
  }

  /// The bed from where it passes `start`, if given, down to the outlet, which becomes its upper end. It is
  /// empty if the water would leave the window.
  std::vector<CoursePoint> stretch(std::span<const CoursePoint> coarse, const std::optional<Point>& start,
                                   int margin, std::optional<Cell>& outlet) const {
    const Window window = window_over(coarse, outlet, margin);
    const Terrain terrain = land_.part(window, layers_);
    const Field& height = terrain.height();
    const auto inside = [&](Cell cell) { return Cell{cell.x - window.x, cell.y - window.y}; };
    const auto end_near = [&](const CoursePoint& point) {
      return lowest_near(height, inside(cell_of(point.at)), search_);
    };
    std::vector<Cell> way =
        way_down(height, end_near(coarse.front()), outlet ? inside(*outlet) : end_near(coarse.back()));
    // The mouth may have been taken a little beside the bed, and the way would climb to it.
    if (!outlet)
      way.erase(std::ranges::min_element(way, {}, [&](Cell cell) { return height(cell.x, cell.y); }) + 1,
                way.end());
    std::vector<CoursePoint> steps(way.size());
    for (std::size_t n = 0; n < way.size(); ++n)
      steps[n] = {frame_.at(window.x + way[n].x, window.y + way[n].y),
                  coarse[n * coarse.size() / way.size()].width};
    const auto away = [&](const CoursePoint& point) { return start ? distance(point.at, *start) : 0; };
    const auto left_out = std::ranges::min_element(steps, {}, away) - steps.begin();
    const auto on_rim = [&](Cell cell) {
      return !height.contains(cell.x - 1, cell.y - 1) || !height.contains(cell.x + 1, cell.y + 1);
    };
    // A river may touch the edge of the map, or run along it for a little way.
    if (std::count_if(way.begin() + left_out, way.end(), on_rim) > search_) return {};
    outlet = cell_of(steps[left_out].at);
    steps = fitted_to_bed(terrain, std::move(steps));
    steps.erase(steps.begin(), steps.begin() + left_out);
    return steps;
  }

  const LargeLand& land_;
  MapFrame frame_;
  int stretch_;
  int margin_;
  int search_;
  std::vector<std::string> layers_;
  std::set<Cell> taken_;
};

}  // namespace

std::vector<LevelCourse> find_courses(const LargeLand& land, DerivedLand& overview,
                                      const Progress& progress) {
  std::vector<LevelCourse> courses = find_courses(overview);
  // The overview of a window may reach a little beyond it.
  const MapFrame frame = MapFrame::of(land.grid);
  const Point far = frame.at(land.grid.size.width - 1, land.grid.size.height - 1);
  for (LevelCourse& course : courses) {
    for (CoursePoint& point : course.points)
      point.at = {std::clamp(point.at.x, frame.origin.x, far.x),
                  std::clamp(point.at.y, frame.origin.y, far.y)};
  }
  const double scale = overview.original().grid().widest_cell() / land.grid.widest_cell();
  if (overview.original().size() == land.grid.size || scale > Corridor::kLongestStretch) return courses;

  const auto length_of = [](const LevelCourse& course) {
    return course.kind == LevelCourse::Kind::river && !course.placed
               ? static_cast<double>(course.points.size())
               : 0;
  };
  const double all = std::transform_reduce(courses.begin(), courses.end(), 0.0, std::plus(), length_of);
  BedTracer tracer(land, scale);
  double done = 0;
  for (LevelCourse& course : courses) {
    const double length = length_of(course);
    if (length > 0)
      course.points = tracer.traced(course.points, progress.part(done / all, (done + length) / all));
    done += length;
  }
  const auto is_stub = [&, shortest = shortest_main_river(land.grid)](const LevelCourse& course) {
    return course.points.empty() ||
           (length_of(course) > 0 &&
            distance(course.points.front().at, course.points.back().at) < shortest / 2);
  };
  std::erase_if(courses, is_stub);
  return courses;
}

}  // namespace hogback
