#include <fmt/format.h>

#include "core/math.h"
#include "framework/pass.h"
#include "landform/placed/brush_gullies.h"
#include "landform/placed/brush_smooth.h"

namespace hogback {
namespace {

struct BrushPass {
  /// Unless `detail` is given, it is this share of the radius.
  static constexpr double kDetailOfRadius = 0.4;
  /// The blur's standard deviation, as a share of `detail`. It leaves under 1% of waves of that length.
  static constexpr double kSigmaOfDetail = 0.5;
  static constexpr int kTileSide = 32;

  static constexpr About kAbout{
      .kind = "brush",
      .summary = "Raises, lowers, smooths, flattens, erodes or paints along strokes.",
      .method =
          "Strokes act in order, and one that crosses itself counts once. One narrower than a cell is drawn "
          "a cell "
          "wide, and weaker to match. `erode` routes rain over the land under the stroke and cuts gullies "
          "along its "
          "streams; it alone spares what `protect` holds. A layer of categories takes only `paint` and "
          "`flatten`.",
      .reads_if_present = {kProtect},
      .adds_to_target = true,
      .bytes_per_cell = 60};

  enum class Tool { raise, lower, smooth, flatten, erode, paint };

  Polylines strokes;
  Tool tool;
  double radius;
  double soft;
  float amount;
  float strength;
  std::optional<float> level;
  std::optional<double> detail;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&BrushPass::strokes, {.name = "strokes", .unit = "m", .range = {-1e8, 1e8},
          .help = "Lines of one point or more. A third number, from 0 to 1, is the pressure there."}),
      declare(&BrushPass::tool, {.name = "tool", .initial = "raise", .choices = "raise|lower|smooth|flatten|erode|paint",
          .help = "What it does."}),
      declare(&BrushPass::radius, {.name = "radius", .unit = "m", .initial = 100.0, .range = {0, 1e6}, .slider = {5, 1000},
          .help = "Nothing changes farther than this from a stroke, or than one cell if that is more."}),
      declare(&BrushPass::soft, {.name = "soft", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "The outer share of the radius over which a stroke fades; 0 gives a hard edge."}),
      declare(&BrushPass::amount, {.name = "amount", .initial = 10.0, .range = {-1e9, 1e9}, .slider = {0, 100},
          .help = "What one stroke of `raise` or `lower` adds or takes, and the most that `erode` cuts, in the layer's unit."}),
      declare(&BrushPass::strength, {.name = "strength", .initial = 1.0, .range = {0, 1}, .slider = {0, 1},
          .help = "How fully one stroke acts."}),
      declare(&BrushPass::level, {.name = "level", .range = {-1e9, 1e9}, .slider = {0, 1000},
          .help = "What `flatten` and `paint` go to. When off, the value at the stroke's start, and 1."}),
      declare(&BrushPass::detail, {.name = "detail", .unit = "m", .range = {0, 1e6}, .slider = {2, 500},
          .help = "The size of the bumps that `smooth` removes, and the spacing of the gullies of `erode`. When off, 0.4 of the radius."}),
      declare(&BrushPass::into, {.name = "into", .initial = "height",
          .help = "The layer to change."})};
  // clang-format on

  /// The other tools read the land along each stroke, as the strokes before it left it.
  [[nodiscard]] std::optional<int> local_reach(const Grid& /*grid*/) const {
    if (tool == Tool::smooth || tool == Tool::erode || (tool == Tool::flatten && !level)) return std::nullopt;
    return 0;
  }

  [[nodiscard]] bool categorical() const { return layer_kind(into.name) == LayerKind::categorical; }
  [[nodiscard]] BrushTip tip() const { return {radius, soft, categorical()}; }

  void check() const {
    if (categorical() && tool != Tool::paint && tool != Tool::flatten)
      throw InputError(
          fmt::format("the layer '{}' holds categories, so `tool` must be paint or flatten", into.name));
    if (categorical() && level && *level != std::round(*level))
      throw InputError(
          fmt::format("the layer '{}' holds categories, so `level` must be a whole number", into.name));
    for (std::size_t n = 0; n < strokes.size(); ++n) {
      for (const Waypoint& point : strokes[n]) {
        const double pressure = point.value.value_or(1);
        if (pressure < 0 || pressure > 1)
          throw InputError(
              fmt::format("stroke {} has a pressure of {:g}; it must be from 0 to 1", n + 1, pressure));
      }
    }
  }

  /// The value at the first of the stroke's points that has one. Beyond the map, that is the edge's.
  [[nodiscard]] float starting_value(const Waypoints& stroke, const MapFrame& frame,
                                     const Field& field) const {
    for (const Waypoint& point : stroke) {
      const Point sample = frame.at(std::round(frame.column(point.at)), std::round(frame.row(point.at)));
      const float value =
          categorical() ? std::round(value_at(field, frame, sample)) : value_at(field, frame, point.at);
      if (!is_void(value)) return value;
    }
    return kVoid;
  }

  /// Returns false if the stroke had no level to go to.
  bool draw_plainly(const Waypoints& stroke, const MapFrame& frame, const Window& window,
                    Field& field) const {
    const bool adds = tool == Tool::raise || tool == Tool::lower;
    const bool whole = categorical();
    const float step = tool == Tool::lower ? -amount : amount;
    const float target = tool == Tool::flatten && !level
                             ? starting_value(stroke, frame_of(frame, window), field)
                             : level.value_or(1);
    if (is_void(target)) return false;
    const Footprint footprint(stroke, tip(), frame, window, kTileSide);
    for_tasks(footprint.tiles().size(), [&](std::size_t t) {
      const BrushTile& tile = footprint.tiles()[t];
      tile.for_touched([&](int x, int y, std::size_t i) {
        float& value = field(x - window.x, y - window.y);
        const float share = strength * tile.weights[i];
        if (!is_void(value))
          value = adds ? value + step * share : math::mix(value, target, whole ? std::round(share) : share);
      });
    });
    return true;
  }

  static void note_strokes(const std::vector<std::size_t>& numbers, std::string_view fault,
                           PassContext& context) {
    if (numbers.empty()) return;
    context.notes.push_back(
        fmt::format("stroke {} {}, and changes nothing{}", numbers.front() + 1, fault,
                    numbers.size() > 1 ? fmt::format(" (it is the first of {})", numbers.size()) : ""));
  }

  void run(Terrain& terrain, PassContext& context) const {
    check();
    // The frame is the whole map's, so that a window has the same bytes as its part of the whole.
    Grid map = terrain.grid();
    const Placement place = map.place();
    map.placement.reset();
    const MapFrame frame = MapFrame::of(map);
    const Window window{place.x, place.y, map.size};
    const double size = detail.value_or(kDetailOfRadius * radius);
    const BrushGullies gullies{size, std::abs(amount) * strength, context.seed,
                               layer_or_absent(terrain, kProtect),
                               into.name == kHeight ? map.sea_level : std::nullopt};

    const Field* old = terrain.find(into.name);
    Field field = old != nullptr ? *old : Field(map.size, absent_value(into.name));
    std::vector<std::size_t> off_map;
    std::vector<std::size_t> in_voids;
    for (std::size_t n = 0; n < strokes.size(); ++n) {
      if (!stroke_reaches(strokes[n], radius, frame, {0, 0, place.map})) {
        off_map.push_back(n);
      } else if (tool == Tool::smooth) {
        smooth_stroke(strokes[n], tip(), kSigmaOfDetail * size, strength, frame, window, field);
      } else if (tool == Tool::erode) {
        erode_stroke(strokes[n], tip(), gullies, frame, window, field);
      } else if (!draw_plainly(strokes[n], frame, window, field)) {
        in_voids.push_back(n);
      }
      context.progress.report(static_cast<double>(n) / static_cast<double>(strokes.size()));
    }
    note_strokes(off_map, "is off the map", context);
    note_strokes(in_voids, "has all its points in voids, so it needs a `level`", context);
    if (tool == Tool::paint && !level && into.name == kHeight)
      context.notes.emplace_back(
          "this paints the height with 1 m; name another layer in `into`, or give a `level`");
    terrain.set(into.name, std::move(field));
  }
};

}  // namespace

Pass brush_pass() { return define_pass<BrushPass>(); }

}  // namespace hogback
