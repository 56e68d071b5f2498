#include <fmt/core.h>

#include "passes/pass.h"
#include "passes/sculpt/course.h"
#include "passes/sculpt/floor.h"

namespace hogback {
namespace {

struct Pad {
  static constexpr About kAbout{
      .kind = "pad",
      .summary = "Levels round or square plots for buildings.",
      .method =
          "Unless `level` is given, each plot is cut down to the lowest ground in it, so that it drains and "
          "dams nothing. Pads join the layers that `path` writes.",
      .writes = kFloorLayers,
      .bytes_per_cell = 32,
  };

  enum class Shape { round, square };

  Points at;
  float width;
  Shape shape;
  std::optional<float> level;
  double bank_angle;
  float protect;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Pad::at, {.name = "at", .unit = "m", .range = {-1e8, 1e8},
          .help = "The middle of each plot, east and south of the north-west corner."}),
      declare(&Pad::width, {.name = "width", .unit = "m", .initial = 20.0, .range = {0, 1e6}, .slider = {4, 200},
          .help = "From side to side; never less than two cells."}),
      declare(&Pad::shape, {.name = "shape", .initial = "round", .choices = "round|square", .help = "The outline."}),
      declare(&Pad::level, {.name = "level", .unit = "m", .range = {-1e5, 1e5}, .slider = {0, 1000},
          .help = "Fixes the plots' height, and fills as well as cuts."}),
      declare(&Pad::bank_angle, {.name = "bank_angle", .unit = "degrees", .initial = 40.0, .range = {1, 89}, .slider = {20, 80},
          .help = "The steepest cutting beside a plot."}),
      declare(&Pad::protect, {.name = "protect", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "At 1, later erosion leaves the plots alone."})};
  // clang-format on

  void run(Terrain& terrain, PassContext& context) const {
    const Grid grid = terrain.grid();
    check_on_map(at, grid);
    const auto half = std::max<double>({width / 2, grid.cell_x, grid.cell_y});
    const float margin = floor_margin(grid);
    for (const Point middle : at) {
      context.progress.check();
      Field distance = map_points(grid.size, [&](int x, int y) {
        const double core = shape == Shape::square ? half : 0;
        const double east = std::abs(x * grid.cell_x - middle.x) - core;
        const double south = std::abs(y * grid.cell_y - middle.y) - core;
        if (east < 0 || south < 0) return static_cast<float>(std::max(east, south));
        return static_cast<float>(std::sqrt(east * east + south * south) - (half - core));
      });
      float lowest = kMaxHeight;
      for (std::size_t i = 0; i < distance.cells(); ++i) {
        if (distance[i] <= margin && terrain.height()[i] < lowest) lowest = terrain.height()[i];
      }
      if (!level && lowest == kMaxHeight) {
        context.notes.push_back(
            fmt::format("the pad at [{}, {}] touches no land, and is left out", middle.x, middle.y));
        distance = Field(grid.size, absent_value(kWashDistance));
        lowest = 0;
      }
      if (grid.sea_level) lowest = std::max(lowest, *grid.sea_level + 0.1F);
      lay_floor(terrain, {std::move(distance), Field(grid.size, level.value_or(lowest))},
                {bank_angle, level.has_value(), protect});
    }
  }
};

}  // namespace

Pass pad_pass() { return define_pass<Pad>(); }

}  // namespace hogback
