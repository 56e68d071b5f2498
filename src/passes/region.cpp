#include <fmt/format.h>

#include "framework/pass.h"
#include "kernels/wide.h"
#include "landform/placed/geometry.h"
#include "landform/region_mask.h"

namespace hogback {
namespace {

struct RegionPass {
  static constexpr About kAbout{
      .kind = "region",
      .summary = "Writes a mask from an outline, circles or a gradient.",
      .method =
          "The mask is 1 inside the outline or any circle, and 0 outside them all. A gradient multiplies "
          "that, "
          "or alone covers the map. Shapes may leave the map. Where an outline crosses itself, all that it "
          "winds around is inside.",
      .bytes_per_cell = 24};

  std::optional<Points> outline;
  std::optional<Points> at;
  double radius;
  std::optional<Points> gradient;
  double soft;
  bool invert;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&RegionPass::outline, {.name = "outline", .unit = "m", .range = {-1e8, 1e8},
          .help = "Three or more corners, east and south of the north-west corner of the map."}),
      declare(&RegionPass::at, {.name = "at", .unit = "m", .range = {-1e8, 1e8},
          .help = "The middle of each circle."}),
      declare(&RegionPass::radius, {.name = "radius", .unit = "m", .initial = 500.0, .range = {0, 1e8}, .slider = {10, 5000},
          .help = "Of the circles."}),
      declare(&RegionPass::gradient, {.name = "gradient", .unit = "m", .range = {-1e8, 1e8},
          .help = "Two points: the mask rises evenly from 0 at the first to 1 at the second."}),
      declare(&RegionPass::soft, {.name = "soft", .unit = "m", .initial = 0.0, .range = {0, 1e7}, .slider = {0, 1000},
          .help = "The width of a smooth edge, centred on the outline and the circles."}),
      declare(&RegionPass::invert, {.name = "invert", .initial = false,
          .help = "Exchanges 0 and 1."}),
      declare(&RegionPass::into, {.name = "into", .initial = "region",
          .help = "The layer to write."})};
  // clang-format on

  static int local_reach(const Grid& /*grid*/) { return 0; }

  void check_shapes() const {
    constexpr double kShortestGradient = 1e-9;  // metres
    if (!outline && !at && !gradient)
      throw InputError("a region needs an `outline`, circles `at` some points, or a `gradient`");
    if (outline) check_outline(*outline);
    if (gradient && (gradient->size() != 2 || line_length(*gradient) < kShortestGradient))
      throw InputError("a gradient needs two different points, such as [[0, 0], [1000, 0]]");
  }

  /// Returns whether it has added any note.
  bool note_shapes_off_map(const Grid& grid, std::vector<std::string>& notes) const {
    const std::size_t before = notes.size();
    const Size map = grid.place().map;
    const std::string bounds =
        fmt::format("off the map, which runs {:g} m east and {:g} m south",
                    grid.span(map.width) * grid.cell_x, grid.span(map.height) * grid.cell_y);
    if (outline && !box_meets_map(grid, *outline, soft / 2))
      notes.push_back(fmt::format("the outline of '{}' lies {}", into.name, bounds));
    Points lost = at.value_or(Points());
    std::erase_if(lost, [&](Point middle) { return box_meets_map(grid, {&middle, 1}, radius + soft / 2); });
    if (!lost.empty()) {
      notes.push_back(
          fmt::format("the circle of '{}' at [{}, {}] lies {}{}", into.name, lost[0].x, lost[0].y, bounds,
                      lost.size() > 1 ? fmt::format(" (it is the first of {})", lost.size()) : ""));
    }
    return notes.size() > before;
  }

  void run(Terrain& terrain, PassContext& context) const {
    check_shapes();
    const Grid& grid = terrain.grid();
    Field mask(grid.size, outline || at ? 0.0F : 1.0F);
    if (outline) add_outline(mask, grid, *outline, soft);
    for (const Point middle : at.value_or(Points())) add_circle(mask, grid, middle, radius, soft);
    if (gradient) fade_along(mask, grid, gradient->front(), gradient->back());
    // A window may well miss a region that the map holds.
    if (!note_shapes_off_map(grid, context.notes) && !grid.placement &&
        !any_cell(mask.cells(), [values = mask.data()](std::size_t i) { return values[i] > 0; })) {
      context.notes.push_back(fmt::format(
          "the shapes of '{}' cover no sample: they lie off the map, or between samples {:g} m apart",
          into.name, grid.widest_cell()));
    }
    if (invert) for_cells(mask.cells(), [&](std::size_t i) { mask[i] = 1 - mask[i]; });
    terrain.set(into.name, std::move(mask));
  }
};

}  // namespace

Pass region_pass() { return define_pass<RegionPass>(); }

}  // namespace hogback
