#include "core/hash.h"
#include "core/math.h"
#include "filter/blur.h"
#include "filter/solid_noise.h"
#include "filter/voids.h"
#include "passes/pass.h"
#include "passes/sculpt/floor.h"
#include "passes/sculpt/nearest.h"

namespace hogback {
namespace {

float value_at(const std::vector<float>& values, float along) {
  const std::size_t k = std::min(static_cast<std::size_t>(along), values.size() - 2);
  return math::mix(values[k], values[k + 1], along - static_cast<float>(k));
}

struct Path {
  static constexpr About kAbout{
      .kind = "path",
      .summary = "Lays a walkable path or a dry river bed across the land, and can sink a valley along it.",
      .method =
          "The path follows `points`, or else a sine from edge to edge. Unless `level` is given, it takes "
          "the highest line that stays within `max_slope` and nowhere rises above the land, so it cuts and "
          "never dams. It is at least two cells wide. It writes `wash`, `wash_distance`, `wash_height` and "
          "`protect`, adding to any earlier path or pad.",
      .writes = kFloorLayers,
      .bytes_per_cell = 44,
  };

  std::optional<Points> points;
  double bends;
  double swing;
  double wiggle;
  float width;
  float variation;
  float roughness;
  double max_slope;
  std::optional<float> level;
  double fall;
  double bank_angle;
  float valley;
  float protect;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Path::points, {.name = "points", .unit = "m", .range = {-1e8, 1e8},
          .help = "Two or more places that the path runs through, east and south of the north-west corner."}),
      declare(&Path::bends, {.name = "bends", .initial = 3.0, .range = {0, 20}, .slider = {0, 8},
          .help = "About how many times the sine turns."}),
      declare(&Path::swing, {.name = "swing", .initial = 0.1, .range = {0, 0.45}, .slider = {0, 0.3},
          .help = "How far the sine strays from the middle, as a share of the map."}),
      declare(&Path::wiggle, {.name = "wiggle", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "Adds tight, uneven loops to the sine, as a river has."}),
      declare(&Path::width, {.name = "width", .unit = "m", .initial = 6.0, .range = {0, 1e5}, .slider = {1, 50},
          .help = "The mean width of the floor."}),
      declare(&Path::variation, {.name = "variation", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "Makes the floor swell and narrow, with ragged edges. At 0 it reads as a road."}),
      declare(&Path::roughness, {.name = "roughness", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "Braids the floor with shallow channels and bars, which add up to about 10° to its slope."}),
      declare(&Path::max_slope, {.name = "max_slope", .unit = "degrees", .initial = 8.0, .range = {0, 45}, .slider = {2, 15},
          .help = "The steepest climb along the path: less cuts deeper."}),
      declare(&Path::level, {.name = "level", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 1000},
          .help = "Fixes the height of the path's end, and fills as well as cuts to keep an even fall."}),
      declare(&Path::fall, {.name = "fall", .unit = "degrees", .initial = 1.5, .range = {0, 45}, .slider = {0, 10},
          .help = "With `level`, how steeply the path descends from its start."}),
      declare(&Path::bank_angle, {.name = "bank_angle", .unit = "degrees", .initial = 40.0, .range = {1, 89}, .slider = {20, 80},
          .help = "The steepest cutting beside the path."}),
      declare(&Path::valley, {.name = "valley", .unit = "m", .initial = 0.0, .range = {0, 1e7}, .slider = {0, 500},
          .help = "How far to each side the land is drawn down toward the path."}),
      declare(&Path::protect, {.name = "protect", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "At 1, later erosion leaves the floor alone. At 0 it does not, and `restore` can mend it."})};
  // clang-format on

  /// The floor's height at each step of the course.
  [[nodiscard]] std::vector<float> profile(const Terrain& terrain, const Course& course,
                                           const Nearest& nearest, const Field& distance) const {
    const std::size_t count = course.points.size();
    std::vector<float> heights(count, kMaxHeight);
    if (level) {
      for (std::size_t k = 0; k < count; ++k) {
        heights[k] = *level + static_cast<float>(static_cast<double>(count - 1 - k) * course.step *
                                                 math::tan_degrees(fall));
      }
      return heights;
    }
    const Field land = bridge_voids(terrain.height());
    const float margin = floor_margin(terrain.grid());
    const float shore = terrain.grid().sea_level ? *terrain.grid().sea_level + 0.1F : -kMaxHeight;
    for (std::size_t i = 0; i < land.cells(); ++i) {
      if (distance[i] > margin) continue;
      const std::size_t k = std::min(static_cast<std::size_t>(nearest.along[i]), count - 2);
      for (const std::size_t end : {k, k + 1})
        heights[end] = std::min(heights[end], std::max(land[i], shore));
    }
    if (*std::min_element(heights.begin(), heights.end()) == kMaxHeight)
      throw InputError("the path does not touch the map; move its points, or give `level`");
    // The inside of a bend is shorter than the middle, and so steeper.
    const auto rise = static_cast<float>(course.step * math::tan_degrees(max_slope));
    const auto rise_at = [&](std::size_t k) {
      return rise * inner_share(course, k, half_width(terrain.grid()) * (1 + variation));
    };
    for (std::size_t k = 1; k < count; ++k) heights[k] = std::min(heights[k], heights[k - 1] + rise_at(k));
    for (std::size_t k = count - 1; k > 0; --k)
      heights[k - 1] = std::min(heights[k - 1], heights[k] + rise_at(k));
    return heights;
  }

  /// The length of the inner edge against that of the middle, around step k.
  static float inner_share(const Course& course, std::size_t k, float half) {
    const Points& line = course.points;
    if (k + 1 >= line.size() || course.step == 0) return 1;
    const double x = line[k - 1].x - 2 * line[k].x + line[k + 1].x;
    const double y = line[k - 1].y - 2 * line[k].y + line[k + 1].y;
    return static_cast<float>(
        std::max(1 - half * std::sqrt(x * x + y * y) / (course.step * course.step), 0.0));
  }

  [[nodiscard]] float half_width(const Grid& grid) const {
    return std::max(width / 2, static_cast<float>(grid.widest_cell()));
  }

  [[nodiscard]] Field edge_distances(const Grid& grid, const Course& course, const Nearest& nearest,
                                     std::uint32_t seed) const {
    const float half = half_width(grid);
    const auto least = static_cast<float>(grid.widest_cell());
    return map_points(grid.size, [&](int x, int y) {
      const std::size_t i = nearest.along.index(x, y);
      const float across = std::abs(nearest.across[i]);
      const float near = variation * (1 - math::smoothstep(2 * half, 6 * half, across));
      if (near == 0) return across - half;
      const float along = nearest.along[i] * static_cast<float>(course.step) / half;
      const float swell = 0.6F * static_cast<float>(math::sin_degrees(27 * along + seed % 360)) +
                          0.3F * solid_noise({along / 4, 0, 0}, seed).value;
      const Vec3 place{static_cast<float>(x * grid.cell_x), 0, static_cast<float>(y * grid.cell_y)};
      const float ragged = 0.4F * solid_fractal(place * (0.5F / half), 3, 0.55F, seed + 1);
      return across - std::max({half * (1 + near * (swell + ragged)), 0.3F * half, least});
    });
  }

  /// Channels that part and join: the creases of noise that is drawn out along the course.
  void braid(Floor& floor, const Grid& grid, const Course& course, const Nearest& nearest,
             std::uint32_t seed) const {
    const float size = std::max(0.7F * half_width(grid), 4 * static_cast<float>(grid.widest_cell()));
    for_cells(floor.height.cells(), [&](std::size_t i) {
      const float near = 1 - math::smoothstep(0, size, floor.distance[i]);
      if (near == 0) return;
      const Vec3 place{nearest.along[i] * static_cast<float>(course.step) / (2.6F * size), 0,
                       nearest.across[i] / size};
      const float channel = 1 - math::smoothstep(0.08F, 0.6F, std::abs(solid_fractal(place, 2, 0.3F, seed)));
      floor.height[i] -= roughness * 0.06F * size * channel * near;
    });
  }

  void sink_valley(Terrain& terrain, const Floor& floor) const {
    // Far from the path, its nearest point jumps from bend to bend. Blurring hides those seams.
    const double width_share = std::clamp(0.15 * valley / terrain.grid().extent(), 0.002, 0.25);
    const Field broad_floor = blur_broadly(floor.height, terrain.grid(), width_share);
    const Field broad_distance = blur_broadly(floor.distance, terrain.grid(), width_share / 2);
    const Field& land = terrain.height();
    terrain.set(kHeight, map_cells(terrain.size(), [&](std::size_t i) {
                  const float far = math::smoothstep(0, 0.4F * valley, floor.distance[i]);
                  const float t =
                      std::clamp(math::mix(floor.distance[i], broad_distance[i], far) / valley, 0.0F, 1.0F);
                  return math::mix(math::mix(floor.height[i], broad_floor[i], far), land[i],
                                   0.55F * t + 0.45F * t * t * (3 - 2 * t));
                }));
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    if (points && points->size() < 2)
      throw InputError("a path needs two points or more; for one place, use `pad`");
    if (points) check_on_map(*points, grid);
    const Course course =
        points ? course_through(*points, grid) : sine_course(grid, bends, swing, wiggle, context.seed);
    const Nearest nearest = nearest_on(course, grid, context.progress);
    Floor floor{
        edge_distances(grid, course, nearest, static_cast<std::uint32_t>(hash(context.seed, "edges"))), {}};
    const std::vector<float> heights = profile(terrain, course, nearest, floor.distance);
    floor.height = map_cells(grid.size, [&](std::size_t i) { return value_at(heights, nearest.along[i]); });
    if (valley > 0) sink_valley(terrain, floor);
    if (roughness > 0)
      braid(floor, grid, course, nearest, static_cast<std::uint32_t>(hash(context.seed, "braids")));
    context.count("length_m", course.step * static_cast<double>(course.points.size() - 1));
    lay_floor(terrain, std::move(floor), {bank_angle, level.has_value(), protect});
  }
};

}  // namespace

Pass path_pass() { return define_pass<Path>(); }

}  // namespace hogback
