#include <fmt/format.h>

#include "core/statistics.h"
#include "framework/pass.h"
#include "landform/path_floor.h"

namespace hogback {
namespace {

struct Path {
  static constexpr About kAbout{
      .kind = "path",
      .summary = "Lays a walkable path or a dry river bed across the land, and can sink a valley along it.",
      .method =
          "The path follows `points`, or else a sine from edge to edge. Unless `level` is given, it takes "
          "the highest line that stays within `max_slope` and nowhere rises above the land, so it cuts and "
          "never dams. It is at least two cells wide. It writes `wash`, `wash_distance`, `wash_height` and "
          "`protect`, adding to any earlier path or pad.",
      .reads_if_present = {kEarlierFloorLayers},
      .writes = {kFloorLayers},
      .bytes_per_cell = 44,
  };

  std::optional<Points> points;
  double bends;
  double swing;
  double wiggle;
  float width;
  float variation;
  float roughness;
  float channel;
  double max_slope;
  std::optional<float> level;
  double fall;
  double bank_angle;
  float valley;
  std::optional<float> reach;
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
      declare(&Path::channel, {.name = "channel", .unit = "m", .initial = 0.0, .range = {0, 1000}, .slider = {0, 2},
          .help = "The depth of one unbroken channel that winds down the floor, between cut banks and bars."}),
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
      declare(&Path::reach, {.name = "reach", .unit = "m", .range = {0, 1e8}, .slider = {10, 1000},
          .help = "No height changes farther than this, or three cells, from the floor's edge. Banks steepen as they must to end there."}),
      declare(&Path::protect, {.name = "protect", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "At 1, later erosion leaves the floor alone. At 0 it does not, and `restore` can mend it."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    if (points && points->size() < 2)
      throw InputError("a path needs two points or more; for one place, use `pad`");
    if (points) check_on_map(*points, grid);
    const Course course =
        points ? course_through(*points, grid) : sine_course(grid, bends, swing, wiggle, context.seed);
    const Banks banks{bank_angle, level.has_value(), protect, bank_reach(grid, reach)};
    if (banks.reach && valley > *banks.reach)
      context.notes.push_back(fmt::format("the `valley` is narrowed to the `reach` of {:g} m", *banks.reach));
    const Terrain::Layer before = banks.reach ? terrain.share(kHeight) : nullptr;
    const PathSettings settings{.width = width,
                                .variation = variation,
                                .roughness = roughness,
                                .channel = channel,
                                .max_slope = max_slope,
                                .level = level,
                                .fall = fall,
                                .valley = std::min(valley, banks.reach.value_or(valley)),
                                .reach = banks.reach};
    Floor floor = shape_path(terrain, course, settings, context.seed, context.progress);
    context.count("length_m", course.step * static_cast<double>(course.points.size() - 1));
    lay_floor(terrain, std::move(floor), banks);
    if (!before) return;
    const Field moved =
        map_cells(grid.size, [&](std::size_t i) { return std::abs(terrain.height()[i] - (*before)[i]); });
    if (std::optional<std::string> note = note_on_short_reach(banks, statistics(moved).max))
      context.notes.push_back(std::move(*note));
  }
};

}  // namespace

Pass path_pass() { return define_pass<Path>(); }

}  // namespace hogback
