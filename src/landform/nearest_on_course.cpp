#include "landform/nearest_on_course.h"

namespace hogback {
namespace {

/// The point of one step of the course that is nearest to some other point.
struct StepProjection {
  double along;  // from 0 to 1
  double squared_distance;
  bool left;
  Point off{};  // from the projection to the point
};

inline StepProjection project_on_step(const Point& a, const Point& b, const Point& p) {
  const Point run{b.x - a.x, b.y - a.y};
  const Point to{p.x - a.x, p.y - a.y};
  const double along =
      std::clamp((to.x * run.x + to.y * run.y) / std::max(run.x * run.x + run.y * run.y, 1e-30), 0.0, 1.0);
  const Point off{to.x - run.x * along, to.y - run.y * along};
  return {along, off.x * off.x + off.y * off.y, run.x * to.y < run.y * to.x, off};
}

/// Whether another step may be nearer than the `best` one anywhere within `radius` of the point. Moving by
/// `radius` changes the difference of two distances by at most twice that, and by much less where both steps
/// lie far off in a similar direction.
bool may_be_nearer(const StepProjection& other, const StepProjection& best, double radius) {
  const double near = std::sqrt(best.squared_distance);
  const double far = std::sqrt(other.squared_distance);
  double gain = 2 * radius;
  if (near > radius) {
    const double turn =
        distance({other.off.x / far, other.off.y / far}, {best.off.x / near, best.off.y / near});
    gain = std::min(gain, radius * turn + radius * radius / (2 * near));
  }
  return far <= (near + gain) * (1 + 1e-9);
}

/// Splits the map into ever smaller blocks, each keeping only the steps that could be nearest to a cell in
/// it.
class NearestSearch {
 public:
  NearestSearch(const Course& course, const Grid& grid, NearestOnCourse& found)
      : points_(course.points), grid_(grid), found_(found) {}

  void search(int x0, int y0, int side, const std::vector<int>& steps) const {  // NOLINT(misc-no-recursion)
    if (!found_.along.contains(x0, y0)) return;
    const double half = (side - 1) / 2.0;
    const Point middle{(x0 + half) * grid_.cell_x, (y0 + half) * grid_.cell_y};
    std::vector<StepProjection> projections;
    projections.reserve(steps.size());
    for (const int step : steps) projections.push_back(project(step, middle));
    const StepProjection best = *std::min_element(projections.begin(), projections.end(),
                                                  [](const StepProjection& a, const StepProjection& b) {
                                                    return a.squared_distance < b.squared_distance;
                                                  });
    const double radius = distance(middle, {x0 * grid_.cell_x, y0 * grid_.cell_y});
    std::vector<int> kept;
    for (std::size_t k = 0; k < steps.size(); ++k) {
      if (may_be_nearer(projections[k], best, radius)) kept.push_back(steps[k]);
    }
    if (side <= 4) return fill(x0, y0, side, kept);
    for (int part = 0; part < 4; ++part)
      search(x0 + part % 2 * side / 2, y0 + part / 2 * side / 2, side / 2, kept);
  }

 private:
  [[nodiscard]] StepProjection project(int step, Point p) const {
    return project_on_step(points_[step], points_[step + 1], p);
  }

  void fill(int x0, int y0, int side, const std::vector<int>& steps) const {
    for (int y = y0; y < std::min(y0 + side, grid_.size.height); ++y) {
      for (int x = x0; x < std::min(x0 + side, grid_.size.width); ++x) {
        StepProjection best{0, std::numeric_limits<double>::infinity(), false};
        for (const int step : steps) {
          const StepProjection each = project(step, {x * grid_.cell_x, y * grid_.cell_y});
          if (each.squared_distance < best.squared_distance)
            best = {step + each.along, each.squared_distance, each.left};
        }
        found_.along(x, y) = static_cast<float>(best.along);
        found_.across(x, y) =
            static_cast<float>(std::sqrt(best.squared_distance)) * (best.left ? -1.0F : 1.0F);
      }
    }
  }

  const Points& points_;
  const Grid& grid_;
  NearestOnCourse& found_;
};

}  // namespace

NearestOnCourse nearest_on_course(const Course& course, const Grid& grid, const Progress& progress) {
  constexpr int kBlock = 64;
  NearestOnCourse found{Field(grid.size), Field(grid.size)};
  std::vector<int> steps(course.points.size() - 1);
  std::iota(steps.begin(), steps.end(), 0);
  const std::size_t columns = divide_up(grid.size.width, kBlock);
  for_tasks(columns * divide_up(grid.size.height, kBlock), [&](std::size_t block) {
    progress.check();
    NearestSearch(course, grid, found)
        .search(static_cast<int>(block % columns) * kBlock, static_cast<int>(block / columns) * kBlock,
                kBlock, steps);
  });
  return found;
}

}  // namespace hogback
