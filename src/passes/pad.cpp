#include <fmt/format.h>

#include <numbers>

#include "core/math.h"
#include "framework/pass.h"
#include "landform/course.h"
#include "landform/pads.h"

namespace hogback {
namespace {

struct Pad {
  /// Banks that reach more than this many widths from a pad get a note.
  static constexpr double kFarReach = 5;

  static constexpr About kAbout{
      .kind = "pad",
      .summary = "Levels round or square plots for buildings.",
      .method =
          "Unless `level` is given, each plot is cut down to the lowest ground in it, so that it drains and "
          "dams nothing. Pads join the layers that `path` writes.",
      .reads_if_present = {kEarlierFloorLayers},
      .writes = {kFloorLayers},
      .bytes_per_cell = 32,
  };

  enum class Shape { round, square };

  Points at;
  float width;
  Shape shape;
  std::optional<float> level;
  double bank_angle;
  std::optional<float> reach;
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
      declare(&Pad::reach, {.name = "reach", .unit = "m", .range = {0, 1e8}, .slider = {10, 1000},
          .help = "No height changes farther than this, or three cells, from a plot's edge. Banks steepen as they must to end there."}),
      declare(&Pad::protect, {.name = "protect", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "At 1, later erosion leaves the plots alone."})};
  // clang-format on

  [[nodiscard]] Points outline_of(Point middle, double half) const {
    const int corners = shape == Shape::square ? 4 : 24;
    const double radius = shape == Shape::square ? half * std::numbers::sqrt2 : half;
    Points outline;
    for (int n = 0; n < corners; ++n) {
      const double bearing = 45 + 360.0 * n / corners;
      outline.push_back(
          {middle.x + radius * math::sin_degrees(bearing), middle.y - radius * math::cos_degrees(bearing)});
    }
    return outline;
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid grid = terrain.grid();
    check_on_map(at, grid);
    const auto half = std::max<double>({width / 2, grid.cell_x, grid.cell_y});
    std::vector<LaidPad> far;
    const Banks banks{bank_angle, level.has_value(), protect, bank_reach(grid, reach)};
    LaidPad deepest{};
    for (const LaidPad& pad : lay_pads(terrain, at, {half, shape == Shape::square, level}, banks)) {
      if (!pad.level)
        context.notes.push_back(
            fmt::format("the pad at [{}, {}] touches no land, and is left out", pad.middle.x, pad.middle.y));
      if (pad.level) context.scenery.plots.push_back(outline_of(pad.middle, half));
      if (!reach && pad.reach > kFarReach * 2 * half) far.push_back(pad);
      if (pad.most_moved > deepest.most_moved) deepest = pad;
    }
    if (const std::optional<std::string> note = note_on_short_reach(banks, deepest.most_moved))
      context.notes.push_back(
          fmt::format("at the pad at [{}, {}], {}", deepest.middle.x, deepest.middle.y, *note));
    if (far.empty()) return;
    const LaidPad& worst = *std::max_element(
        far.begin(), far.end(), [](const LaidPad& a, const LaidPad& b) { return a.reach < b.reach; });
    context.notes.push_back(fmt::format(
        "the banks of the pad at [{}, {}] reach {:.0f} m from it, and move the land by up to {:.1f} m{}; a "
        "`reach` or a steeper `bank_angle` keeps them near",
        worst.middle.x, worst.middle.y, worst.reach, worst.most_moved,
        far.size() > 1 ? fmt::format(" (it is the farthest of {})", far.size()) : ""));
  }
};

}  // namespace

Pass pad_pass() { return define_pass<Pad>(); }

}  // namespace hogback
