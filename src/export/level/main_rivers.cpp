#include "export/level/main_rivers.h"

#include "flow/water.h"
#include "landform/placed/geometry.h"

namespace hogback {
namespace {

/// Chosen by eye.
struct MainRivers {
  static constexpr std::size_t kMost = 16;
  /// A main river drains this share of the map at its mouth, and starts where it drains the second.
  static constexpr double kLeastShare = 0.01;
  static constexpr double kSourceShare = 0.002;
  static constexpr double kShortest = 0.04;  ///< of the map's width
  /// Rounds of smoothing. The first takes out the grid's steps, and leaves the line within half a cell.
  static constexpr int kLineRounds = 3;
  static constexpr int kSizeRounds = 200;
  /// A river with no water of its own is this many times as wide as it is deep.
  static constexpr float kWidthPerDepth = 15;
  /// A bed is measured up to this many cells to each side.
  static constexpr int kWidestCells = 60;
};

/// The points from the source of a reach's longest arm to the reach's lower end.
std::vector<RiverPoint> stem_above(const std::vector<Reach>& reaches, const std::vector<int>& main_donor,
                                   int lowest, double least_area) {
  std::vector<RiverPoint> stem{reaches[lowest].points.back()};
  for (int n = lowest; n >= 0; n = main_donor[n]) {
    const std::vector<RiverPoint>& points = reaches[n].points;
    for (std::size_t k = points.size() - 1; k-- > 0 && (points[k].area >= least_area || reaches[n].drawn);)
      stem.push_back(points[k]);
  }
  std::reverse(stem.begin(), stem.end());
  return stem;
}

/// The width of the layer `river` across a line, in metres.
float bed_width(const Terrain& terrain, Point at, Point heading) {
  const double step = terrain.grid().widest_cell() / 2;
  const Point across = Point{-heading.y, heading.x} * (step / std::max(distance(heading, {}), 1e-9));
  const MapFrame frame = MapFrame::of(terrain.grid());
  const Field& bed = terrain.layer(kRiverBed);
  double width = 0;
  for (const double side : {-1.0, 1.0}) {
    for (int n = 0; n < 2 * MainRivers::kWidestCells; ++n) {
      const float share = value_at(bed, frame, at + across * (side * (n + 0.5)));
      width += share * step;
      if (share < 0.1F) break;
    }
  }
  return static_cast<float>(width);
}

std::vector<CoursePoint> smoothed(const Terrain& terrain, const std::vector<RiverPoint>& stem,
                                  float width_per_root_area) {
  const MapFrame frame = MapFrame::of(terrain.grid());
  std::vector<CoursePoint> steps(stem.size());
  std::ranges::transform(stem, steps.begin(), [&](const RiverPoint& point) {
    return CoursePoint{frame.at(point.x, point.y), width_per_root_area * std::sqrt(point.area)};
  });
  return with_even_sizes(fitted_to_bed(terrain, steps));
}

}  // namespace

std::vector<CoursePoint> fitted_to_bed(const Terrain& terrain, std::vector<CoursePoint> steps) {
  const MapFrame frame = MapFrame::of(terrain.grid());
  Points line(steps.size());
  std::ranges::transform(steps, line.begin(), &CoursePoint::at);
  smooth_line(line, MainRivers::kLineRounds);
  line.back() = steps.back().at;
  // The pass `ground` has given each bed its own size.
  const bool measured = has_ground_layers(terrain);
  for (std::size_t n = 0; n < line.size(); ++n) {
    const Point heading = line[std::min(n + 1, line.size() - 1)] - line[n - std::min<std::size_t>(n, 1)];
    const float usual = steps[n].width;
    const float depth = measured ? value_at(terrain.layer(kRiverDepth), frame, steps[n].at) : 0;
    steps[n] = {line[n], std::max(usual, measured ? bed_width(terrain, steps[n].at, heading) : 0),
                depth > 0 ? depth : usual / MainRivers::kWidthPerDepth};
  }
  return steps;
}

std::vector<CoursePoint> with_even_sizes(std::vector<CoursePoint> river) {
  for (float CoursePoint::*size : {&CoursePoint::width, &CoursePoint::depth}) {
    std::vector<float> sizes(river.size());
    std::ranges::transform(river, sizes.begin(), size);
    smooth_line(sizes, MainRivers::kSizeRounds);
    for (std::size_t n = 0; n < river.size(); ++n) river[n].*size = sizes[n];
  }
  return river;
}

std::vector<std::vector<CoursePoint>> main_rivers(const Terrain& terrain, const std::vector<Reach>& reaches) {
  const double map_area = terrain.grid().cell_area() * static_cast<double>(terrain.size().cells());
  std::vector<int> main_donor(reaches.size(), -1);
  const int count = static_cast<int>(reaches.size());
  for (int n = 0; n < count; ++n) {
    if (reaches[n].downstream < 0) continue;
    int& donor = main_donor[reaches[n].downstream];
    if (donor < 0 || reaches[n].area > reaches[donor].area) donor = n;
  }
  std::vector<int> mouths;
  for (int n = 0; n < count; ++n) {
    const Reach& reach = reaches[n];
    const bool ends = reach.downstream < 0 || main_donor[reach.downstream] != n;
    if (ends && (reach.drawn || reach.area >= MainRivers::kLeastShare * map_area)) mouths.push_back(n);
  }
  // What the user has drawn is always wanted.
  const auto rank = [&](int n) { return std::pair(reaches[n].drawn, reaches[n].area); };
  std::stable_sort(mouths.begin(), mouths.end(), [&](int a, int b) { return rank(a) > rank(b); });
  std::vector<std::vector<CoursePoint>> rivers;
  for (const int n : mouths) {
    if (rivers.size() >= MainRivers::kMost && !reaches[n].drawn) break;
    rivers.push_back(smoothed(terrain,
                              stem_above(reaches, main_donor, n, MainRivers::kSourceShare * map_area),
                              reaches[n].width / static_cast<float>(std::sqrt(reaches[n].area))));
  }
  return rivers;
}

double shortest_main_river(const Grid& grid) { return MainRivers::kShortest * grid.extent(); }

}  // namespace hogback
